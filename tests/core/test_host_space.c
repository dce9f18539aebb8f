/* Calls that take or give lengths and points, in a host whose Z is up and whose unit is the centimetre. */
#include "kit.h"

#define CLOSE_TO(got, x, y, z) CLOSE(vtg_distance(got, vtg_vec(x, y, z)), 0, 0.01)

static vtg_world *world;
static vtg_id view;

static void begin(void) {
    vtg_options options = vtg_default_options();
    options.space =
        (vtg_space){.right = {0, 1, 0}, .up = {0, 0, 1}, .forward = {1, 0, 0}, .units_per_metre = 100};
    world = vtg_world_create(&options);
    view = vtg_default_view(world);
}

static void end(void) { vtg_world_destroy(world); }

static void show(vtg_id camera) {
    OK(vtg_view_activate(world, view, camera, NULL));
    OK(vtg_world_step(world, 0.1));
}

TestSuite(host_space, .init = begin, .fini = end);

Test(host_space, a_ray_goes_through_its_pixel) {
    vtg_vec3 origin, direction, screen;
    OK(vtg_view_resize(world, view, 400, 200));
    show(MAKE("FixedCamera", {"position", vtg_vec3_value(vtg_vec(100, 200, 300))}));
    OK(vtg_view_ray(world, view, 200, 100, &origin, &direction));
    CLOSE_TO(direction, 1, 0, 0);
    OK(vtg_view_ray(world, view, 30, 170, &origin, &direction));
    OK(vtg_view_project(world, view, vtg_along(origin, direction, 500), &screen));
    CLOSE(hypotf(screen.x - 30, screen.y - 170), 0, 0.01);
    cr_assert_eq(vtg_view_ray(world, view, NAN, 0, &origin, &direction), VTG_ERROR_ARGUMENT);
}

Test(host_space, a_path_gives_its_pose) {
    vtg_value points[] = {vtg_vec3_value(vtg_vec(0, 0, 50)), vtg_vec3_value(vtg_vec(1000, 0, 50))};
    vtg_transform pose;
    OK(vtg_path_at(world, MAKE("Path", {"points", vtg_list(points, 2)}), 250, &pose));
    CLOSE_TO(pose.position, 250, 0, 50);
}

Test(host_space, a_box_keeps_its_corners_in_order) {
    vtg_id confine = MAKE("Confine", {"min", vtg_vec3_value(vtg_vec(-100, -200, -300))},
                          {"max", vtg_vec3_value(vtg_vec(400, 500, 600))});
    CLOSE_TO(get(world, confine, "min").vec3, -100, -200, -300);
    CLOSE_TO(get(world, confine, "max").vec3, 400, 500, 600);
}

Test(host_space, a_2d_camera_maps_pixels_both_ways) {
    vtg_id camera = MAKE("Camera2D", {"zoom", vtg_number(2)});
    show(camera);
    float middle[] = {640, 360};
    float point[] = {700, 460};
    OK(vtg_camera2d_to_world(world, camera, middle));
    OK(vtg_camera2d_to_world(world, camera, point));
    CLOSE(point[0] - middle[0], 30, 1e-3);
    CLOSE(fabsf(point[1] - middle[1]), 50, 1e-3);
    OK(vtg_camera2d_to_screen(world, camera, point));
    CLOSE(hypotf(point[0] - 700, point[1] - 460), 0, 1e-3);
}
