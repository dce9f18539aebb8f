/* What layers, and explaining, add to a frame. */
#include "base/support.h"
#include "bench.h"

#define DT (1.0 / 60)

enum { FRAMES = 20000 };

static vtg_id add_camera(vtg_world *world) {
    vtg_value player = vtg_object(vtg_target(world, "player"));
    vtg_id camera = vtg_create(world, "CursorCamera", &(vtg_setting){"target", player}, 1);
    vtg_view_activate(world, vtg_default_view(world), camera, NULL);
    scatter_boxes(world, 1000, NULL);
    return camera;
}

/* The player runs at 5 m/s round a circle of 10 m, and turns the look. */
static double time_walk(vtg_world *world) {
    vtg_id player = vtg_target(world, "player");
    double started = now_seconds();
    for (int frame = 0; frame < FRAMES; frame++) {
        float angle = (float)(frame * DT / 2);
        vtg_target_set(world, player, (vtg_transform){{10 * cosf(angle), 0, 10 * sinf(angle)}, {0, 0, 0, 1}});
        vtg_push_mouse(world, 2, 0, 640, 360, 0);
        vtg_world_step(world, DT);
    }
    return (now_seconds() - started) / FRAMES;
}

static void add_layer(vtg_world *world, vtg_id camera, const char *property, vtg_setting condition) {
    vtg_value terms[] = {vtg_string(property), vtg_number(0.1)};
    vtg_setting settings[] = {{"camera", vtg_object(camera)}, {"add", vtg_map(terms, 1)}, condition};
    if (!vtg_create(world, "Layer", settings, COUNT(settings))) exit(!complain("%s", vtg_last_error(world)));
}

/* Half go by a param, and half by a volume. */
static double frame_with_layers(vtg_world *world, int count) {
    static const char *const properties[] = {"fov", "distance", "shoulder", "dutch"};
    vtg_id camera = add_camera(world);
    vtg_param_set(world, "on", vtg_bool(true));
    vtg_id volume = vtg_create(world, "Volume", &(vtg_setting){"size", vtg_number(50)}, 1);
    for (int i = 0; i < count; i++)
        add_layer(world, camera, properties[i % 4],
                  i % 2 ? (vtg_setting){"when", vtg_string("on")}
                        : (vtg_setting){"volume", vtg_object(volume)});
    return time_walk(world);
}

/* They lie on a spiral, some 15 m apart, so the first few are always the near ones. */
static double frame_among_volumes(vtg_world *world, int count) {
    vtg_id camera = add_camera(world);
    for (int i = 0; i < count; i++) {
        vtg_vec3 place = vtg_scale(heading_vector(2.4f * (float)i), 9 * sqrtf((float)i + 1));
        vtg_setting shape[] = {
            {"position", vtg_vec3_value(place)}, {"size", vtg_number(8)}, {"fade", vtg_number(3)}};
        add_layer(world, camera, "distance",
                  (vtg_setting){"volume", vtg_object(vtg_create(world, "Volume", shape, COUNT(shape)))});
    }
    return time_walk(world);
}

static double frame_explaining(vtg_world *world, int is_on) {
    add_camera(world);
    vtg_set(world, vtg_default_view(world), "explaining", vtg_bool(is_on));
    return time_walk(world);
}

void report_layers(void) {
    double plain = least_time(frame_with_layers, 0);
    double layered = least_time(frame_with_layers, 4);
    printf("four active layers add %.3f us to a frame of %.3f us, a share of %.2f\n", 1e6 * (layered - plain),
           1e6 * plain, layered / plain - 1);
    printf("a frame that is explaining, over one that is not: %.2f\n",
           least_time(frame_explaining, 1) / plain);
    double few = least_time(frame_among_volumes, 10);
    double many = least_time(frame_among_volumes, 1000);
    printf("a frame among 10 and 1000 volumes: %.3f and %.3f us, a ratio of %.2f\n", 1e6 * few, 1e6 * many,
           many / few);
}
