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

static bool lists(const object *o, const char *property, vtg_id id) {
    const field *d = o ? class_field(o->class, property) : NULL;
    vtg_value list =
        d && d->kind == VTG_KIND_OBJECTS ? field_read(d, (const char *)o + d->offset) : vtg_nil();
    for (size_t i = 0; i < value_items(&list); i++)
        if (list.items[i].id == id) return true;
    return false;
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
    const object *active = store_get(s, v->camera);
    permission before = store_enter(s, true, 0);
    EACH_OBJECT (o, s) {
        for (const class *c = o->class; c; c = c->base) {
            if (!c->draw) continue;
            pen.on_show = o == active || lists(active, "modifiers", o->id) ||
                          lists(&v->viewport.base, "modifiers", o->id) || lists(active, "controls", o->id);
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
