/* Loops part of a recording. Going back means playing it again from the start, unseen, in a new world; so
 * what is shown is always what the script as saved would have done. */
#include "commands/viewer.h"

static session *open_again(const viewer *v, level *l) {
    session *s = resize(NULL, sizeof *s);
    if (session_replay(s, v->options, v->options->script, l, talk_stream(v->options))) return s;
    free(s);
    return NULL;
}

static bool play_to(session *s, double time) {
    while (!s->frames || session_time(s) < time - 1e-9)
        if (!session_replay_step(s)) return false;
    return true;
}

bool looping_open(viewer *v, level *l) {
    const options *o = v->options;
    v->session = open_again(v, l);
    if (!v->session) return false;
    play_to(v->session, INFINITY);
    if (v->session->status == VTG_REPLAY_CUT && v->session->frames)
        complain("warning: %s is cut short or damaged, and plays up to its last whole frame", o->recording);
    v->hud.length = fmax(session_time(v->session), 1e-3);
    v->hud.loop_to = fmin(o->to, v->hud.length);
    v->seek = v->hud.loop_from = o->from < v->hud.loop_to ? o->from : 0;
    return v->session->frames || complain("%s: the recording has no whole frame", o->recording);
}

static void go_to(viewer *v, double time) {
    session *old = v->session;
    session *fresh = v->stalled ? NULL : open_again(v, old->level);
    v->stalled = !fresh;
    if (!fresh) return;
    FILE *prints = fresh->prints;
    fresh->prints = NULL;
    play_to(fresh, time);
    fresh->prints = prints;
    fresh->listen = old->listen;
    session_close(old);
    free(old);
    v->session = fresh;
    v->playhead = time;
}

void looping_advance(viewer *v, double dt) {
    if (v->seek >= 0) {
        go_to(v, v->seek);
        v->seek = -1;
    } else if (v->single_step) {
        session_replay_step(v->session);
        v->playhead = session_time(v->session);
    } else if (dt > 0) {
        v->playhead += dt;
        if (v->playhead > v->hud.loop_to || !play_to(v->session, v->playhead)) go_to(v, v->hud.loop_from);
    }
}

void looping_event(viewer *v, const SDL_Event *e) {
    hud *h = &v->hud;
    int width, height, x, y;
    SDL_GetWindowSize(v->picture.window, &width, &height);
    bool dragging = SDL_GetMouseState(&x, &y) & SDL_BUTTON_LMASK && e->type == SDL_MOUSEMOTION;
    if (e->type == SDL_MOUSEBUTTONDOWN) {
        x = e->button.x;
        y = e->button.y;
    }
    double now = v->seek >= 0 ? v->seek : session_time(v->session);
    double to = NAN;
    if ((dragging || e->type == SDL_MOUSEBUTTONDOWN) && y > height - 2 * TIMELINE_HEIGHT)
        to = h->length * x / width;
    switch (e->type == SDL_KEYDOWN ? e->key.keysym.scancode : SDL_SCANCODE_UNKNOWN) {
    case SDL_SCANCODE_SPACE: v->paused = !v->paused; break;
    case SDL_SCANCODE_LEFT: to = now - 0.5; break;
    case SDL_SCANCODE_RIGHT: to = now + 0.5; break;
    case SDL_SCANCODE_LEFTBRACKET:
        h->loop_from = now;
        h->loop_to = h->loop_to > now ? h->loop_to : h->length;
        break;
    case SDL_SCANCODE_RIGHTBRACKET:
        h->loop_to = now;
        h->loop_from = h->loop_from < now ? h->loop_from : 0;
        break;
    case SDL_SCANCODE_BACKSPACE:
        h->loop_from = 0;
        h->loop_to = h->length;
        break;
    default: break;
    }
    if (isnan(to)) return;
    v->seek = fmax(0, fmin(to, h->length));
    if (v->seek > h->loop_to) h->loop_to = h->length;
}
