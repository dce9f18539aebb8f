/* vantage view, and vantage replay --window: the window's loop. */
#include "commands/commands.h"
#include "commands/viewer.h"

#include <time.h>
#include <vantage/sdl2.h>

#define LONGEST_FRAME 0.1
#define SLOW_MOTION 0.2

static viewer the_viewer; /* it is large, and the log callback needs its console */

static void hear(const char *line, bool is_error) {
    console_print(&the_viewer.console, line, is_error ? RED : WHITE);
}

void viewer_tell(viewer *v, const char *what) {
    char clock[16];
    strftime(clock, sizeof clock, "%H:%M:%S", localtime(&(time_t){time(NULL)}));
    snprintf(v->hud.notice, sizeof v->hud.notice, "%s at %s", what, clock);
    fprintf(talk_stream(v->options), "%s %s\n", what, script_name(v->session->script_path));
}

static void advance(viewer *v, outputs *out, double dt, int width, int height) {
    session *s = v->session;
    if (vtg_script_poll(s->script) == VTG_POLL_RELOADED) {
        viewer_tell(v, "reloaded");
        v->stalled = false;
        v->seek = session_time(s);
    }
    dt = v->single_step ? 1.0 / 60 : v->paused ? 0 : v->slow ? dt * SLOW_MOTION : dt;
    if (v->options->recording) {
        looping_advance(v, dt);
    } else {
        game_split(s->world, v->hud.show & SHOW_SPLIT);
        game_lay_out(s->world, width, height);
        if (v->options->has_trial) trial_loop(&v->trial, &s->game, dt);
        session_step(s, dt);
        outputs_frame(out, s);
        if (v->has_mouse && !v->console.open) vtg_sdl_apply_mouse(s->world, s->view);
        if (!v->has_mouse || v->console.open) {
            SDL_SetRelativeMouseMode(SDL_FALSE);
            SDL_ShowCursor(SDL_ENABLE);
        }
    }
    v->single_step = false;
}

static void describe_state(viewer *v) {
    const session *s = v->session;
    char title[400];
    v->hud.error = vtg_script_error(s->script);
    v->hud.console = v->console.open ? &v->console : NULL;
    snprintf(v->hud.pace, sizeof v->hud.pace, "%s%s%s", v->paused ? "paused  " : "",
             v->slow ? "slow motion  " : "", v->capped ? "30 fps" : "");
    snprintf(title, sizeof title, "Vantage: %s", label_of(s->world, object_in(s->world, s->view, "camera")));
    if (strcmp(title, SDL_GetWindowTitle(v->picture.window)) != 0)
        SDL_SetWindowTitle(v->picture.window, title);
}

static void run_window(viewer *v, outputs *out) {
    const options *o = v->options;
    double started = now_seconds(), last = started;
    int width = o->width, height = o->height;
    v->session->listen = hear;
    if (o->has_trial) trial_begin(&v->trial, &v->session->game, o->trial);
    while (v->running && (o->seconds == 0 || last - started < o->seconds)) {
        double wait = 1 / (v->capped ? 30 : o->fps != 0 ? o->fps : 500) - (now_seconds() - last);
        if (wait > 0) SDL_Delay((Uint32)ceil(wait * 1000 - 0.5));
        for (SDL_Event e; SDL_PollEvent(&e);) viewer_event(v, &e);
        double now = now_seconds();
        SDL_GetWindowSize(v->picture.window, &width, &height);
        advance(v, out, fmin(now - last, LONGEST_FRAME), width, height);
        last = now;
        describe_state(v);
        picture_draw(&v->picture, v->session, &v->hud, width, height);
        SDL_GL_SwapWindow(v->picture.window);
        fflush(NULL);
    }
    if (o->screenshot)
        picture_save(&v->picture, v->session, &v->hud, width, height, out->files[SCREENSHOT_FILE].file);
}

bool command_view(const options *o, level *l) {
    viewer *v = &the_viewer;
    outputs out;
    *v = (viewer){o, o->recording ? NULL : resize(NULL, sizeof(session)), .hud.show = o->show,
                  .running = true};
    bool good = o->recording ? looping_open(v, l) : session_play(v->session, o, l, talk_stream(o));
    if (good && (good = picture_open(&v->picture, o, l, true))) {
        good = outputs_open(&out, o, v->session, NULL);
        if (good) {
            run_window(v, &out);
            if (!o->recording) outputs_summarise(&out, v->session, NULL);
            /* What was played by hand cannot be run again, so it is kept even if the script has a fault. */
            good = outputs_close(&out, v->session, NULL, true) && !vtg_script_error(v->session->script);
        }
        picture_close(&v->picture);
    }
    if (v->session) session_close(v->session);
    free(v->session);
    return good;
}
