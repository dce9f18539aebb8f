/* What the debug drawing shows of each kind of thing. */
#include "kit.h"

#include <stdio.h>

typedef struct drawing {
    int lines;
    int ahead;        /* lines that start where the player has not yet been */
    float length;     /* of all the lines */
    float furthest_x; /* of any line's end */
    char labels[200];
} drawing;

static void note_line(void *user, vtg_vec3 from, vtg_vec3 to, uint32_t colour) {
    drawing *d = user;
    d->lines++;
    d->length += vtg_distance(from, to);
    d->ahead += from.x < -3.5f && fabsf(from.z) < 0.01f;
    d->furthest_x = fmaxf(d->furthest_x, fmaxf(from.x, to.x));
}

static void note_label(void *user, vtg_vec3 at, const char *text, uint32_t colour) {
    drawing *d = user;
    size_t used = strlen(d->labels);
    snprintf(d->labels + used, sizeof d->labels - used, "%s;", text);
}

/* Runs a personality's body, while the player runs along -X. */
static drawing draw(const char *body) {
    char source[400];
    drawing drawn = {0};
    vtg_world *world = vtg_world_create(NULL);
    snprintf(source, sizeof source, "local vt = require 'vantage' local p = vt.target 'player' %s return {}",
             body);
    cr_assert(vtg_script_load_text(world, "drawn", source, strlen(source), NULL), "%s",
              vtg_last_error(world));
    for (int frame = 0; frame < 30; frame++) {
        OK(vtg_target_set(world, vtg_target(world, "player"), AT(-0.1f * (float)frame, 0, 0)));
        OK(vtg_world_step(world, 1.0 / 60));
    }
    vtg_painter painter = vtg_default_painter(&drawn);
    painter.line = note_line;
    painter.label = note_label;
    OK(vtg_debug_draw(world, vtg_default_view(world), &painter));
    vtg_world_destroy(world);
    return drawn;
}

Test(drawing, paths_groups_volumes_and_cameras_are_labelled) {
    drawing drawn = draw("vt.Path { name = 'rail', points = { { 0, 0, 0 }, { 50, 0, 0 } } }"
                         "vt.Group { name = 'crowd', members = { p } }"
                         "vt.Volume { name = 'hall', size = { 2, 2, 2 } }"
                         "vt.FreeCamera { name = 'spare', always_live = true }");
    cr_assert(strstr(drawn.labels, "rail;crowd;hall;spare;"), "%s", drawn.labels);
    CLOSE(drawn.furthest_x, 50.1, 0.01);
}

Test(drawing, a_confine_has_a_cage_unless_it_is_endless) {
    drawing boxed = draw("vt.Confine { name = 'c', min = { 1, 2, 3 }, max = { 40, 5, 6 } }");
    cr_assert_eq(boxed.lines, draw("").lines + 12);
    CLOSE(boxed.furthest_x, 40, 1e-4);
    cr_assert_eq(draw("vt.Confine { name = 'c' }").lines, draw("").lines);
}

Test(drawing, a_sliding_boom_shows_where_it_will_be) {
    cr_assert_gt(draw("vt.add_box({ -99, -1, -99 }, { 99, 0, 99 })"
                      "vt.camera(vt.CursorCamera { target = p, slide = 0.5, foresight = 0.6 })")
                     .ahead,
                 0);
    cr_assert_eq(draw("").ahead, 0);
}

Test(drawing, each_outline_is_as_long_as_its_shape) {
    static const struct {
        const char *body;
        float length;
    } shapes[] = {
        {"vt.Confine { name = 'c', min = { 1, 2, 3 }, max = { 4, 6, 8 } }", 48},
        {"vt.Volume { name = 'v', size = { 3, 4, 5 }, position = { 9, 9, 9 } }", 48},
        {"vt.Volume { name = 'v', radius = 2, position = { 9, 9, 9 } }", 3 * 4 * 3.14f},
    };

    for (size_t i = 0; i < LENGTH_OF(shapes); i++)
        CLOSE(draw(shapes[i].body).length - draw("").length, shapes[i].length, 0.02 * shapes[i].length);
}
