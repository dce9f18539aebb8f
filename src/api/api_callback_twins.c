/* The twins that take a callback, which must be adapted. The others are generated. */
#include <vantage/vantage.h>

static vtg_result call_closure(void *user, vtg_id id, vtg_value argument, vtg_value *result) {
    const vtg_closure *closure = user;
    return closure->call(closure->user, id, &argument, result);
}

vtg_id vtg_function_p(vtg_world *world, vtg_closure *closure) {
    return vtg_function(world, closure && closure->call ? call_closure : NULL, closure);
}

typedef struct stroker {
    vtg_stroke_callback *stroke;
    void *user;
} stroker;

static void stroke_line(void *user, vtg_vec3 from, vtg_vec3 to, uint32_t colour) {
    const stroker *s = user;
    s->stroke(s->user, (float[]){from.x, from.y, from.z, to.x, to.y, to.z}, NULL, false, colour);
}

static void stroke_label(void *user, vtg_vec3 at, const char *text, uint32_t colour) {
    const stroker *s = user;
    s->stroke(s->user, (float[]){at.x, at.y, at.z}, text, false, colour);
}

static void stroke_on_screen(void *user, float x0, float y0, float x1, float y1, uint32_t colour) {
    const stroker *s = user;
    s->stroke(s->user, (float[]){x0, y0, 0, x1, y1, 0}, NULL, true, colour);
}

vtg_result vtg_debug_draw_p(vtg_world *world, vtg_id id, vtg_stroke_callback *stroke, void *user) {
    stroker s = {stroke, user};
    vtg_painter painter = {sizeof painter, &s, stroke_line, stroke_label, stroke_on_screen};
    return stroke ? vtg_debug_draw(world, id, &painter)
                  : vtg_fail(world, VTG_ERROR_ARGUMENT, "a pointer is NULL");
}
