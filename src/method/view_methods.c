/* The methods of a view: those that change what it shows, and those that read its picture. */
#include "explain/explanation.h"
#include "method/call.h"
#include "storage/state_packet.h"
#include "view/pick.h"

static view *view_of(const invocation *call) { return (view *)call->self; }

static const frame *world_frame(const invocation *call) { return &call->handle->core->frame; }

static vtg_world *native(const invocation *call) { return &call->handle->core->native; }

static vtg_result show(invocation *call, vtg_id shown, const vtg_value *blend) {
    layer taken;
    TRY(blend_take(call->frame.store, blend, &taken));
    view_activate(view_of(call), world_frame(call), shown, taken);
    return VTG_OK;
}

static vtg_result call_activate(invocation *call) { return show(call, call->a[0].id, &call->given[1]); }

static vtg_result call_clear_camera(invocation *call) { return show(call, 0, &call->given[0]); }

/* If the reload deletes the active camera, this is the one to go on with. */
static vtg_result nominate(invocation *call) {
    return vtg_view_nominate(call->handle, call->self->id, call->a[0].id);
}

static vtg_result call_set_cursor(invocation *call) {
    return method_write(call, &(vtg_setting){"cursor", call->given[0]}, 1);
}

static vtg_result call_finish_blend(invocation *call) {
    view_skip_blend(view_of(call), world_frame(call));
    return VTG_OK;
}

static vtg_result call_direct(invocation *call) {
    layer taken;
    TRY(blend_take(call->frame.store, &call->given[2], &taken));
    view_direct(view_of(call), world_frame(call), call->a[0].id, call->a[1].id, taken);
    return VTG_OK;
}

static vtg_result call_borrow(invocation *call) {
    return view_borrow(view_of(call), world_frame(call), call->a[0].id);
}

static vtg_result call_give_back(invocation *call) {
    layer taken;
    TRY(blend_take(call->frame.store, &call->given[1], &taken));
    view_give_back(view_of(call), world_frame(call), call->a[0].id, 0, taken);
    return VTG_OK;
}

static vtg_result call_project(invocation *call) {
    vtg_vec3 screen = view_to_screen(view_of(call), call->a[0].vec3);
    call->results[0] = vtg_number(screen.x);
    call->results[1] = vtg_number(screen.y);
    call->results[2] = vtg_number(screen.z);
    return VTG_OK;
}

static vtg_result call_ray(invocation *call) {
    vtg_vec3 origin;
    vtg_vec3 direction;
    view_ray_at(view_of(call), call->a[0].number, call->a[1].number, &origin, &direction);
    call->results[0] = vtg_vec3_value(origin);
    call->results[1] = vtg_vec3_value(direction);
    return VTG_OK;
}

static const field aim_options[] = {
    {ENTRY("range", NUMBER), .initial = NUMBER_VALUE(1000), .max = MAX_LENGTH, .unit = "m",
     .doc = "How far it looks."},
    {ENTRY("mask", INTEGER), .initial = {.type = VTG_INTEGER, .integer = UINT32_MAX},
     .doc = "The collider layers that it can hit."},
    END_FIELDS,
};

static vtg_result call_aim(invocation *call) {
    bool blocked = false;
    vtg_hit hit;
    TRY(vtg_view_aim(native(call), call->self->id, call->a[0].number, (uint32_t)call->a[1].integer, &blocked,
                     &hit));
    call->results[0] = vtg_vec3_value(hit.position);
    if (blocked) call->results[1] = vtg_last_hit(native(call));
    if (blocked) call->results[2] = vtg_vec3_value(hit.normal);
    call->results[3] = vtg_number(hit.distance);
    return VTG_OK;
}

static const field pick_options[] = {
    {ENTRY("range", NUMBER), .initial = NUMBER_VALUE(30), .max = MAX_LENGTH, .unit = "m",
     .doc = "The furthest that one may be from the camera's subject, or with none from the eye."},
    {ENTRY("height", NUMBER), .initial = NUMBER_VALUE(0), .max = MAX_LENGTH, .unit = "m",
     .doc = "How tall they are above their places. One whose feet, middle or top shows can be picked."},
    {ENTRY("from", OBJECT), .roles = VTG_ROLE_PROVIDER, .doc = "The present choice, which is left out."},
    {ENTRY("side", INTEGER), .initial = {.type = VTG_INTEGER}, .min = -1, .max = 1,
     .doc = "1 takes the next to the right of `from`, or of the middle, and -1 the next to the left."},
    {ENTRY("visible", BOOL), .initial = {.type = VTG_BOOL, .boolean = true},
     .doc = "Leaves out those that are behind a wall."},
    END_FIELDS,
};

static vtg_result call_pick(invocation *call) {
    const storage *options = &call->a[1];
    pick_rules rules = {options[0].number, options[1].number, options[2].id, (int)options[3].integer,
                        options[4].boolean};
    vtg_id picked = pick_target(view_of(call), &call->frame, &call->a[0].cell.value, &rules);
    if (picked) call->results[0] = vtg_object(picked);
    return VTG_OK;
}

static vtg_result call_explain(invocation *call) {
    explanation why;
    view_of(call)->explaining = call->frame.store->traces = true;
    explanation_gather(&why, call->handle->core, view_of(call));
    return explanation_to_value(&why, call->handle, &call->results[0]);
}

static vtg_result call_matrices(invocation *call) {
    enum { CELLS = 16 };

    float cells[2 * CELLS];
    TRY(vtg_view_matrix(call->handle, call->self->id, cells));
    TRY(vtg_view_projection(call->handle, call->self->id, cells + CELLS));
    vtg_value *numbers = call->frame.store->answer;
    for (size_t i = 0; i < COUNT(cells); i++) numbers[i] = vtg_number(cells[i]);
    call->results[0] = vtg_list(numbers, CELLS);
    call->results[1] = vtg_list(numbers + CELLS, CELLS);
    return VTG_OK;
}

static vtg_result call_interests(invocation *call) {
    return vtg_view_interests(call->handle, call->self->id, &call->results[0]);
}

static vtg_result call_pack(invocation *call) {
    uint8_t *packet = (uint8_t *)call->frame.store->answer;
    call->results[0] = vtg_bytes((const char *)packet, VTG_POSE_PACKET_SIZE);
    packet[VTG_POSE_PACKET_SIZE] = 0;
    return vtg_view_pack(call->handle, call->self->id, packet);
}

static vtg_result call_pack_state(invocation *call) {
    vtg_blob packet;
    TRY(vtg_view_pack_state(call->handle, call->self->id, &packet));
    call->results[0] = vtg_bytes(packet.data, packet.size);
    return VTG_OK;
}

static vtg_result call_unpack_state(invocation *call) {
    return state_packet_read(call->handle->core, view_of(call), call->given[0].string, call->given[0].size);
}

#define CAMERA ENTRY("camera", OBJECT), .roles = VTG_ROLE_PROVIDER
#define BEHAVIOUR(text)                                                                                      \
    { ENTRY(text, OBJECT), .roles = VTG_ROLE_BEHAVIOUR }
#define PACKET                                                                                               \
    { ENTRY("packet", STRING), .flags = VTG_BYTES }

const method vtg_view_methods[] = {
    {METHOD("activate", call_activate, "Shows a camera, by a cut or a blend."),
     TAKES({CAMERA, .flags = VTG_OPTIONAL}, BLEND_ENTRY), .reload = IGNORED, .instead = nominate},
    {METHOD("clear_camera", call_clear_camera, "Shows the control's own eye."), TAKES(BLEND_ENTRY),
     .reload = IGNORED},
    {METHOD("set_cursor", call_set_cursor, "Pins the active InputCursor. With none, it lets go."),
     TAKES({ENTRY("cursor", OBJECT), .roles = VTG_ROLE_CURSOR, .flags = VTG_OPTIONAL}), .reload = IGNORED,
     .unrecorded = true},
    {METHOD("finish_blend", call_finish_blend, "Ends its blend now."), .reload = IGNORED},
    {METHOD("direct", call_direct,
            "For a director of your own: shows its choice now, or when the last cutscene ends."),
     TAKES(BEHAVIOUR("director"), {CAMERA}, BLEND_ENTRY), .reload = IGNORED},
    {METHOD("borrow", call_borrow, "For a cutscene of your own: directors wait until `give_back`."),
     TAKES(BEHAVIOUR("borrower")), .reload = IGNORED},
    {METHOD("give_back", call_give_back, "Ends a loan that `borrow` began."),
     TAKES(BEHAVIOUR("borrower"), BLEND_ENTRY), .reload = IGNORED},
    {QUERY("project", call_project, "A point's pixel, and its depth."),
     TAKES({ENTRY("point", POINT), .unit = "m"}),
     GIVES({ENTRY("x", NUMBER)}, {ENTRY("y", NUMBER)}, {ENTRY("depth", NUMBER), .unit = "m"})},
    {QUERY("ray", call_ray, "The ray through a pixel."), TAKES({COORDINATE("x")}, {COORDINATE("y")}),
     GIVES({ENTRY("origin", POINT), .unit = "m"}, {ENTRY("direction", VECTOR)})},
    {QUERY(
         "aim", call_aim,
         "The point under the middle of the steady picture. With nothing in range, there is no collider or normal."),
     TAKES({ENTRY("options", DATA), .entries = aim_options, .flags = VTG_OPTIONAL}),
     GIVES({ENTRY("position", POINT), .unit = "m"},
           {ENTRY("collider", DATA), .roles = VTG_ROLE_COLLIDER, .flags = VTG_OPTIONAL},
           {ENTRY("normal", VECTOR), .flags = VTG_OPTIONAL},
           {ENTRY("distance", NUMBER), .unit = "m", .flags = VTG_WORKING_STATE})},
    {QUERY("pick", call_pick, "Of the targets that are in the picture, the one nearest its middle; or nil."),
     TAKES({ENTRY("targets", OBJECTS), .roles = VTG_ROLE_PROVIDER, .flags = WEAK},
           {ENTRY("options", DATA), .entries = pick_options, .flags = VTG_OPTIONAL}),
     GIVES({ENTRY("target", OBJECT), .roles = VTG_ROLE_PROVIDER, .flags = VTG_OPTIONAL})},
    {QUERY(
         "explain", call_explain,
         "Why its last picture is as it is, as plain data. It sets `explaining`, without which there are no stages or turns."),
     GIVES({ENTRY("explanation", DATA), .flags = UNCONVERTED})},
    {QUERY("matrices", call_matrices, "Its matrices, each as 16 numbers by columns."),
     GIVES({ENTRY("view", NUMBERS)}, {ENTRY("projection", NUMBERS)})},
    {QUERY("interests", call_interests, "The targets that a server must replicate for it."),
     GIVES({ENTRY("targets", OBJECTS), .roles = VTG_ROLE_TARGET})},
    {QUERY("pack", call_pack, "Its pose in 24 bytes, for a RemoteCamera."), GIVES(PACKET)},
    {QUERY("pack_state", call_pack_state, "Its active camera itself, as bytes."), GIVES(PACKET)},
    {METHOD("unpack_state", call_unpack_state, "Shows the camera in a packet from `pack_state`."),
     TAKES(PACKET), .listed.flags = VTG_METHOD_RECEIVES},
    END_METHODS,
};
