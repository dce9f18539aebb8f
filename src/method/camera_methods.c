/* The methods of every camera, and of a RemoteCamera. */
#include "method/call.h"
#include "storage/pose_packet.h"
#include "view/values.h"

#define SLOWEST_MATCH                                                                                        \
    0.1 /* time scale. Below it, the speed that is seen would be wild once the game went on */

/* False if the source has no pose to take. */
static bool shot_of(object *source, const frame *f, shot *s, shot_delta *rate) {
    vtg_transform pose;
    if (!provider_pose(source, f, &pose)) return false;
    const track *t = NULL;
    if (source->class->roles & VTG_ROLE_VIEW) t = &((view *)source)->steady;
    if (source->class->roles & VTG_ROLE_CAMERA) t = &((camera *)source)->shown;
    bool running = source->class->roles & VTG_ROLE_VIEW || source->stepped + 1 >= f->store->frame;
    if (t) *s = t->now;
    if (t && running) *rate = track_rate(t, f->viewport->basis);
    if (source->class->roles & VTG_ROLE_CAMERA && !source->stepped) s->lens = ((camera *)source)->lens;
    if (source->class->roles & VTG_ROLE_TARGET) rate->position = ((target *)source)->steady_velocity;
    s->pose = pose;
    return true;
}

/* What a view shows moves on its camera's clock. */
static int clock_of(const object *source, const store *s) {
    if (source && source->class->roles & VTG_ROLE_VIEW) source = store_get(s, ((const view *)source)->camera);
    return source && source->class->roles & VTG_ROLE_CAMERA ? ((const camera *)source)->clock
                                                            : VTG_CLOCK_GAME;
}

static vtg_result call_match(invocation *call) {
    TRY(world_may_change(call->handle));
    camera *c = (camera *)call->self;
    const frame *f = &call->frame;
    const link *source = &call->a[0].link;

    shot s = {.pose = source->constant, .lens = camera_lens(c, f)};
    shot_delta rate = {.channel = {0}};
    object *from = store_get(f->store, source->id);
    if (source->id && !(from && shot_of(from, f, &s, &rate))) {
        c->snapped = true;
        return VTG_OK;
    }
    if (source->constant_type == VTG_VEC3) s.pose.rotation = c->shown.now.pose.rotation;
    s.pivot = s.pose.position;

    cell values;
    TRY(values_keep(f, from ? from : &c->base, &values));
    cell_release(&f->store->heap, &c->matched_values);
    c->matched_values = values;

    /* Velocities are taken as they are seen, so a camera on the real clock takes none from a paused game. */
    double scale = call->handle->core->time_scale;
    float game_pace = c->clock == VTG_CLOCK_REAL ? (float)scale : 1;
    float real_pace = c->clock == VTG_CLOCK_REAL ? 1
                      : scale > 0                ? (float)(1 / fmax(scale, SLOWEST_MATCH))
                                                 : 0;
    float pace = clock_of(from, f->store) == VTG_CLOCK_REAL ? real_pace : game_pace;
    for (int i = 0; i < SHOT_CHANNELS; i++) rate.channel[i] *= pace;
    camera_match(c, f, &s, &rate, game_pace);
    return VTG_OK;
}

static vtg_result call_snap(invocation *call) {
    camera *c = (camera *)call->self;
    c->snapped = true;
    c->settle.phase = AT_REST;
    return VTG_OK;
}

const method vtg_camera_methods[] = {
    {METHOD("match", call_match,
            "Takes the pose of a view, another provider or a transform, and eases to its own."),
     TAKES({ENTRY("source", PROVIDER)}), .reload = IGNORED},
    {METHOD("snap", call_snap, "Drops all lag at the next step."), .reload = IGNORED},
    END_METHODS,
};

static vtg_result call_receive(invocation *call) {
    const vtg_value *packet = &call->given[0];
    report news;
    TRY(pose_packet_read(HEAP(call->handle), packet->string, packet->size, &news));
    remote_accept(call->self, &call->frame, news);
    return VTG_OK;
}

const method vtg_remote_camera_methods[] = {
    {METHOD("receive", call_receive, "Takes a packet from a view's `pack`."),
     TAKES({ENTRY("packet", STRING), .flags = VTG_BYTES}), .listed.flags = VTG_METHOD_RECEIVES},
    END_METHODS,
};
