/* The methods of a Camera2D. */
#include "camera2d/camera2d.h"

#define MOST_ZOOM_SPEED 100 /* zoom_by amounts per second */

static camera2d *camera_of(const invocation *call) { return (camera2d *)call->self; }

static vtg_vec3 pair_at(const invocation *call, size_t first) {
    return vtg_vec(call->a[first].number, call->a[first + 1].number, 0);
}

static vtg_result move_now(const invocation *call, steering plan) {
    camera2d_move(camera_of(call), call->frame.viewport, &plan);
    object_say_jumped(call->self, call->frame.store);
    return VTG_OK;
}

static vtg_result call_move_by(invocation *call) {
    return move_now(call, (steering){.pan = pair_at(call, 0)});
}

static vtg_result call_zoom_by(invocation *call) {
    bool anchored = call->given[1].type != VTG_NIL;
    if (anchored && call->given[2].type == VTG_NIL)
        return method_refuse(call, "sy: expected a number, since there is an sx");
    return move_now(call, (steering){.zoom = clamp(call->a[0].number, -MAX_ZOOM_STEP, MAX_ZOOM_STEP),
                                     .anchored = anchored,
                                     .anchor = anchored ? pair_at(call, 1) : ZERO});
}

static vtg_result call_fling(invocation *call) {
    camera_of(call)->velocity = pair_at(call, 0);
    return VTG_OK;
}

static vtg_result call_fling_zoom(invocation *call) {
    camera_of(call)->zoom_velocity = clamp(call->a[0].number, -MOST_ZOOM_SPEED, MOST_ZOOM_SPEED);
    return VTG_OK;
}

static vtg_result give_pair(invocation *call, vtg_vec3 pair) {
    call->results[0] = vtg_number(pair.x);
    call->results[1] = vtg_number(pair.y);
    return VTG_OK;
}

static vtg_result call_to_world(invocation *call) {
    return give_pair(call, camera2d_to_world(camera_of(call), call->frame.viewport, pair_at(call, 0)));
}

static vtg_result call_to_screen(invocation *call) {
    return give_pair(call, camera2d_to_screen(camera_of(call), call->frame.viewport, pair_at(call, 0)));
}

const method vtg_camera2d_methods[] = {
    {METHOD("move_by", call_move_by, "Moves it, in units."), TAKES({COORDINATE("dx")}, {COORDINATE("dy")})},
    {METHOD("zoom_by", call_zoom_by, "Multiplies the zoom by e to this power, holding that pixel still."),
     TAKES({COORDINATE("amount")}, {COORDINATE("sx"), .flags = VTG_OPTIONAL},
           {COORDINATE("sy"), .flags = VTG_OPTIONAL})},
    {METHOD("fling", call_fling, "Coasts to a stop from this velocity."),
     TAKES({COORDINATE("vx")}, {COORDINATE("vy")})},
    {METHOD("fling_zoom", call_fling_zoom,
            "Makes the zoom coast to a stop from this speed, in `zoom_by` amounts per second."),
     TAKES({COORDINATE("speed")})},
    {QUERY("to_world", call_to_world, "The place that it shows at a pixel."),
     TAKES({COORDINATE("sx")}, {COORDINATE("sy")}), GIVES({ENTRY("x", NUMBER)}, {ENTRY("y", NUMBER)})},
    {QUERY("to_screen", call_to_screen, "The pixel at which it shows a place."),
     TAKES({COORDINATE("x")}, {COORDINATE("y")}), GIVES({ENTRY("sx", NUMBER)}, {ENTRY("sy", NUMBER)})},
    END_METHODS,
};
