/* Calls the development guide's method as Godot and JavaScript would, and replays that. */
#include "calls.h"

#include <stdio.h>

static bool ignore(void *user, const char *name, const vtg_value *arguments, vtg_value *result) {
    return true;
}

static bool write_file(void *file, const void *bytes, size_t size) {
    return fwrite(bytes, 1, size, file) == size;
}

static size_t read_file(void *file, void *bytes, size_t size) { return fread(bytes, 1, size, file); }

int main(void) {
    FILE *file = tmpfile();
    caller *c = caller_create(ignore, NULL, vtg_default_options());
    vtg_world *world = caller_world(c);
    vtg_record_start(world, write_file, file, vtg_nil());
    vtg_id map = vtg_create(world, "Camera2D", NULL, 0);
    vtg_view_activate(world, vtg_default_view(world), map, NULL);
    vtg_world_step(world, 0);
    vtg_camera2d_fling(world, map, 100, 0);
    vtg_value arguments[] = {vtg_object(map), vtg_string("brake"), vtg_number(0.75)};
    vtg_value list = vtg_list(arguments, 3);
    vtg_value result;
    caller_call(c, "method", &list, &result);
    vtg_world_step(world, 3);
    vtg_record_stop(world);

    rewind(file);
    vtg_world *again = vtg_world_create(NULL);
    vtg_replay *replay = vtg_replay_open(again, read_file, file);
    while (vtg_replay_step(replay) == VTG_REPLAY_SAME) continue;
    printf("played %.1f, replayed %.1f\n", vtg_view_transform(world, vtg_default_view(world)).position.x,
           vtg_view_transform(again, vtg_default_view(again)).position.x);
    return 0;
}
