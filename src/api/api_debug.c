/* Asks each object to draw itself, through the host's painter. */
#include "world/drawing.h"

#include <stdio.h>

typedef struct relay {
    vtg_painter painter;
    const conversion *out;
} relay;

static void relay_line(void *user, vtg_vec3 from, vtg_vec3 to, uint32_t colour) {
    const relay *r = user;
    if (r->painter.line)
        r->painter.line(r->painter.user, convert_point(r->out, from), convert_point(r->out, to), colour);
}

static void relay_label(void *user, vtg_vec3 at, const char *text, uint32_t colour) {
    const relay *r = user;
    if (r->painter.label) r->painter.label(r->painter.user, convert_point(r->out, at), text, colour);
}

static void relay_screen_line(void *user, float x0, float y0, float x1, float y1, uint32_t colour) {
    const relay *r = user;
    if (r->painter.screen_line) r->painter.screen_line(r->painter.user, x0, y0, x1, y1, colour);
}

vtg_result vtg_debug_draw(vtg_world *world, vtg_id id, const vtg_painter *painter) {
    view *v = (view *)world_read(world, id, VTG_ROLE_VIEW);
    if (!v) return world_failure(world);
    store *s = STORE(world);
    relay r = {vtg_default_painter(NULL), &world->out};
    TRY(read_sized(&s->heap, "painter", painter, &r.painter,
                   offsetof(vtg_painter, screen_line) + sizeof r.painter.screen_line));
    sketch pen = {{sizeof r.painter, &r, relay_line, relay_label, relay_screen_line},
                  v->viewport.x,
                  v->viewport.y,
                  v->viewport.width,
                  v->viewport.height,
                  v->shaken.position,
                  false};
    frame f = frame_for(&world->core->frame, v);
    permission before = store_enter(s, true, 0);
    EACH_OBJECT (o, s) {
        for (const class *c = o->class; c; c = c->base) {
            if (!c->draw) continue;
            pen.on_show = view_shows_part(v, s, o->id);
            c->draw(o, &f, &pen);
        }
    }
    drawing_show(world->core, &pen);
    store_leave(s, before);
    return VTG_OK;
}

static vtg_result add_stroke(vtg_world *world, stroke added) {
    if (!world) return VTG_ERROR_ARGUMENT;
    TRY(take_point(world, "draw", &added.at));
    TRY(take_point(world, "draw", &added.to));
    added.radius = convert_length(&world->in, added.radius);
    if (!(added.radius >= 0 && added.radius <= MAX_LENGTH))
        return REFUSE(world, "draw: expected a radius from 0 to 1e6 m");
    return drawing_add(world->core, &added);
}

vtg_result vtg_draw_line(vtg_world *world, vtg_vec3 from, vtg_vec3 to, uint32_t colour) {
    return add_stroke(world, (stroke){LINE_STROKE, from, to, .colour = colour});
}

vtg_result vtg_draw_sphere(vtg_world *world, vtg_vec3 centre, float radius, uint32_t colour) {
    return add_stroke(world, (stroke){SPHERE_STROKE, centre, .radius = radius, .colour = colour});
}

vtg_result vtg_draw_label(vtg_world *world, vtg_vec3 at, const char *text, uint32_t colour) {
    stroke label = {LABEL_STROKE, at, .colour = colour};
    snprintf(label.text, sizeof label.text, "%s", text ? text : "");
    return add_stroke(world, label);
}

vtg_result vtg_plot(vtg_world *world, const char *name, double number) {
    if (!world) return VTG_ERROR_ARGUMENT;
    stroke plot = {PLOT_STROKE, .amount = (float)number};
    if (!name || !*name || strlen(name) >= sizeof plot.text)
        return REFUSE(world, "plot: expected a name of 1 to %zu bytes", sizeof plot.text - 1);
    if (!isfinite(plot.amount))
        return REFUSE(world, "plot '%s': expected a finite number, got %g", name, number);
    memcpy(plot.text, name, strlen(name));
    return drawing_add(world->core, &plot);
}

const char *vtg_debug_legend(size_t index, uint32_t *colour) {
    static const struct {
        uint32_t colour;
        const char *meaning;
    } legend[] = {
        {COLOUR_ACTIVE, "the active camera, and a blend's route"},
        {COLOUR_OTHER, "another camera; what a boom has given up"},
        {COLOUR_PIVOT, "the pivot and the boom"},
        {COLOUR_FORESEEN, "a boom that is foreseen, and clear"},
        {COLOUR_WHISKER, "a whisker that has room"},
        {COLOUR_HIT, "blocked by a wall; a zone's hard limit"},
        {COLOUR_GUIDE, "a dead zone, a path or a group"},
        {COLOUR_BOUNDS, "where the eye is confined"},
        {COLOUR_VOLUME, "a volume"},
        {COLOUR_FADE, "where a volume has faded out"},
    };

    if (index >= COUNT(legend)) return NULL;
    if (colour) *colour = legend[index].colour;
    return legend[index].meaning;
}
