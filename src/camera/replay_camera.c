#include "camera/replay_camera.h"

static bool step(object *self, const frame *f, shot *s) {
    const replay_camera *c = (replay_camera *)self;
    s->pose = c->framed.pose;
    s->lens.fov = c->framed.lens.fov;
    s->lens.focus_distance = c->framed.lens.focus_distance;
    s->lens.f_stop = c->framed.lens.f_stop;
    s->lens.ortho_height = 0;
    shot_from_eye(s, s->pose.position);
    s->subject = c->framed.subject;
    s->has_subject = true;
    probe_fit_lens(&(probe){.radius = c->room}, viewport_aspect(f->viewport), &s->lens);
    return c->room > 0;
}

#define SELF replay_camera
static const field properties[] = {
    {ALIAS("clock", base.clock, CHOICE), .initial = TEXT_VALUE("real"), .choices = vtg_clock_names,
     .doc = "The clock that its modifiers move on."},
    END_FIELDS,
};

static const field state[] = {NESTED(framed, vtg_shot_fields), LENGTH(room, 0, NULL), END_FIELDS};

const class vtg_replay_camera_class = {
    .name = "ReplayCamera",
    .doc = "A ReplayDirector's `camera`. The director gives it its pose, its field of view and its focus.",
    .base = &vtg_camera_class,
    .size = sizeof(replay_camera),
    .roles = CAMERA_ROLES | NOT_MADE | PART_OF_ANOTHER | SHADOWABLE_CLASS,
    .properties = properties,
    .state = state,
    .sample = camera_sample,
    .step = step,
};
