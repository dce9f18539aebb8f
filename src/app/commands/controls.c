/* The viewer's own keys. All other input goes to the world. */
#include "commands/viewer.h"

#include <vantage/sdl2.h>

static void restart(viewer *v) {
    if (v->options->recording)
        v->seek = v->hud.loop_from;
    else if (vtg_script_restart(v->session->script) == VTG_OK &&
             overrides_apply(&v->options->overrides, v->session->world))
        viewer_tell(v, "restarted");
}

static void toggle_console(viewer *v) {
    v->console.open = !v->console.open;
    if (!v->options->recording) vtg_push_focus(v->session->world, !v->console.open, 0);
    if (!v->console.line_count)
        console_print(
            &v->console,
            "Lua, in the running personality. Tab completes.\ndescribe() prints the active camera as a constructor.",
            GREY);
}

static void toggle_panel(viewer *v) {
    v->hud.show ^= SHOW_PANEL;
    v->has_mouse = false;
    if (!(v->hud.show & SHOW_PANEL)) panel_hide(v->picture.panel, v->session->world);
}

/* While the mouse turns the camera, the pointer is nowhere. */
static bool panel_takes(viewer *v, const SDL_Event *e) {
    bool is_open = v->hud.show & SHOW_PANEL && !v->console.open && !SDL_GetRelativeMouseMode();
    return (is_open || (e->type == SDL_KEYUP && v->hud.show & SHOW_PANEL)) &&
           panel_event(v->picture.panel, e);
}

static bool take_key(viewer *v, SDL_Scancode key) {
    switch (key) {
    case SDL_SCANCODE_F1: v->hud.show ^= SHOW_HELP; return true;
    case SDL_SCANCODE_F2: v->hud.show ^= SHOW_DEBUG; return true;
    case SDL_SCANCODE_F3: v->hud.show ^= SHOW_OUTSIDE; return true;
    case SDL_SCANCODE_F4: toggle_panel(v); return true;
    case SDL_SCANCODE_F5: restart(v); return true;
    case SDL_SCANCODE_F6: v->paused = !v->paused; return true;
    case SDL_SCANCODE_F7: v->paused = v->single_step = true; return true;
    case SDL_SCANCODE_F8: v->slow = !v->slow; return true;
    case SDL_SCANCODE_F9: v->capped = !v->capped; return true;
    case SDL_SCANCODE_F10: v->hud.show ^= SHOW_SPLIT; return true;
    case SDL_SCANCODE_GRAVE: toggle_console(v); return true;
    case SDL_SCANCODE_ESCAPE: v->console.open ? toggle_console(v) : (void)(v->has_mouse = false); return true;
    default: return false;
    }
}

/* The console's key is a place on the keyboard. Whatever it types there, at once or as an accent on the next
 * letter, is not meant. */
static bool drops_console_key(viewer *v, const SDL_Event *e) {
    if (e->type == SDL_KEYDOWN) v->console_key_down = e->key.keysym.scancode == SDL_SCANCODE_GRAVE;
    if (e->type == SDL_KEYUP && e->key.keysym.scancode == SDL_SCANCODE_GRAVE) {
        SDL_StopTextInput();
        SDL_StartTextInput();
    }
    return e->type == SDL_TEXTINPUT && v->console_key_down;
}

void viewer_event(viewer *v, const SDL_Event *e) {
    session *s = v->session;
    bool is_key = e->type == SDL_KEYDOWN;
    bool is_pointer = e->type >= SDL_MOUSEMOTION && e->type <= SDL_MOUSEWHEEL;
    if (e->type == SDL_QUIT || (is_key && e->key.keysym.sym == SDLK_q && e->key.keysym.mod & KMOD_CTRL))
        v->running = false;
    if (drops_console_key(v, e) || panel_takes(v, e)) return;
    if (is_key && (!e->key.repeat || e->key.keysym.scancode == SDL_SCANCODE_F7) &&
        take_key(v, e->key.keysym.scancode))
        return;
    if (v->console.open && (is_key || is_pointer || e->type == SDL_TEXTINPUT)) {
        console_event(&v->console, e, s->world, s->script, talk_stream(v->options));
    } else if (v->options->recording) {
        looping_event(v, e);
    } else {
        /* Until a click, the mouse is free to go to the editor, and does not turn the camera on its way. */
        bool waits_for_click = !v->has_mouse && flag_in(s->world, s->view, "captures_mouse");
        if (e->type == SDL_MOUSEBUTTONDOWN) v->has_mouse = true;
        if (e->type == SDL_WINDOWEVENT && e->window.event == SDL_WINDOWEVENT_FOCUS_LOST) v->has_mouse = false;
        if (!waits_for_click || e->type != SDL_MOUSEMOTION) vtg_sdl_event(s->world, e);
    }
}
