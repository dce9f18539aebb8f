/* The public calls that change what a view shows: blends, loans and Sequences. */
#include "director/sequence.h"
#include "storage/journal.h"

static vtg_result take_choice(store *s, const char *what, const char *const *choices, const char *given,
                              int *index) {
    vtg_value text = vtg_string(given ? given : choices[0]);
    storage parsed;
    if (field_parse(s, &(field){.kind = VTG_KIND_CHOICE, .choices = choices}, &text, &parsed) != VTG_OK)
        return heap_explain(&s->heap, "blend.%s", what);
    *index = parsed.choice;
    return VTG_OK;
}

/* The layer's samples are the caller's to pass on. */
static vtg_result take_blend(vtg_world *world, const vtg_blend *given, layer *l) {
    vtg_blend blend = vtg_default_blend();
    int path = 0;
    int aim = 0;
    *l = NO_BLEND;
    if (!given) return VTG_OK;
    TRY(read_sized(HEAP(world), "blend", given, &blend, offsetof(vtg_blend, sample_count) + sizeof(size_t)));
    if (!(blend.duration >= 0 && blend.duration <= MAX_SECONDS) || (unsigned)blend.clock > VTG_CLOCK_REAL)
        return REFUSE(world, "blend.duration: expected 0 to 1e6 s on a valid clock, got %g", blend.duration);
    TRY(take_choice(STORE(world), "curve", vtg_curve_names, blend.curve, &l->curve));
    TRY(take_choice(STORE(world), "path", vtg_path_names, blend.path, &path));
    TRY(take_choice(STORE(world), "aim", vtg_aim_names, blend.aim, &aim));
    l->max_speed = convert_length(&world->in, blend.max_speed);
    l->max_turn_speed = blend.max_turn_speed;
    if (!(l->max_speed >= 0 && l->max_speed <= MAX_LENGTH && l->max_turn_speed >= 0 &&
          l->max_turn_speed <= MAX_LENGTH))
        return REFUSE(world, "blend: expected a max_speed and a max_turn_speed from 0 to 1e6");
    l->keeps_subject = aim;
    l->orbit = path;
    l->freeze = blend.freeze;
    l->duration = blend.duration;
    l->clock = (int)blend.clock;
    if (!blend.samples || blend.duration == 0) return VTG_OK;
    return blend_keep_samples(HEAP(world), blend.samples, blend.sample_count, &l->samples);
}

typedef struct switch_call {
    operation op;
    vtg_id view, behaviour, camera;
    const vtg_blend *blend;
} switch_call;

/* Checks a call that switches a view, and records it. */
static vtg_result take_switch(vtg_world *world, switch_call call, view **v, layer *l) {
    static const field names[] = {
        {.name = JOURNAL_BEHAVIOUR}, {.name = "aim"}, {.name = "max_speed"}, {.name = "max_turn_speed"}};
    TRY(world_may_change(world));
    *v = (view *)world_read(world, call.view, VTG_ROLE_VIEW);
    if (!*v) return VTG_ERROR_ID;
    if (call.op != OP_ACTIVATE && !world_read(world, call.behaviour, VTG_ROLE_BEHAVIOUR)) return VTG_ERROR_ID;
    if ((call.camera || call.op == OP_DIRECT) && !world_read(world, call.camera, VTG_ROLE_PROVIDER))
        return heap_explain(HEAP(world), "View.camera");
    TRY(take_blend(world, call.blend, l));
    change settings[] = {{&names[0], vtg_object(call.behaviour)},
                         {&names[1], vtg_bool(l->keeps_subject)},
                         {&names[2], vtg_number(l->max_speed)},
                         {&names[3], vtg_number(l->max_turn_speed)}};
    JOURNAL_CHANGES(world, call.op, settings, COUNT(settings), vtg_object(call.view), vtg_object(call.camera),
                    vtg_number(l->duration), vtg_string(vtg_curve_names[l->curve]), vtg_bool(l->orbit),
                    vtg_bool(l->freeze), vtg_integer(l->clock), l->samples.value);
    return VTG_OK;
}

vtg_result vtg_view_activate(vtg_world *world, vtg_id id, vtg_id shown, const vtg_blend *blend) {
    view *v;
    layer l = NO_BLEND;
    TRY(take_switch(world, (switch_call){OP_ACTIVATE, id, .camera = shown, .blend = blend}, &v, &l));
    view_activate(v, &world->core->frame, shown, l);
    return VTG_OK;
}

vtg_result vtg_view_finish_blend(vtg_world *world, vtg_id id) {
    view *v = (view *)world_write(world, id, VTG_ROLE_VIEW);
    if (!v) return world_failure(world);
    view_skip_blend(v, &world->core->frame);
    JOURNAL(world, OP_FINISH_BLEND, vtg_object(id));
    return VTG_OK;
}

vtg_result vtg_view_direct(vtg_world *world, vtg_id id, vtg_id director, vtg_id shown,
                           const vtg_blend *blend) {
    view *v;
    layer l = NO_BLEND;
    TRY(take_switch(world, (switch_call){OP_DIRECT, id, director, shown, blend}, &v, &l));
    view_direct(v, &world->core->frame, director, shown, l);
    return VTG_OK;
}

vtg_result vtg_view_borrow(vtg_world *world, vtg_id id, vtg_id borrower) {
    TRY(world_may_change(world));
    view *v = (view *)world_read(world, id, VTG_ROLE_VIEW);
    if (!v || !world_read(world, borrower, VTG_ROLE_BEHAVIOUR)) return VTG_ERROR_ID;
    TRY(view_borrow(v, &world->core->frame, borrower));
    JOURNAL(world, OP_BORROW, vtg_object(id), vtg_object(borrower));
    return VTG_OK;
}

vtg_result vtg_view_give_back(vtg_world *world, vtg_id id, vtg_id borrower, const vtg_blend *blend) {
    view *v;
    layer l = NO_BLEND;
    TRY(take_switch(world, (switch_call){OP_GIVE_BACK, id, borrower, .blend = blend}, &v, &l));
    view_give_back(v, &world->core->frame, borrower, 0, l);
    return VTG_OK;
}

static object *read_sequence(vtg_world *world, vtg_id id) {
    return world_read_class(world, id, &vtg_sequence_class);
}

vtg_result vtg_sequence_play(vtg_world *world, vtg_id id, double from) {
    TRY(world_may_change(world));
    object *o = read_sequence(world, id);
    if (!o) return VTG_ERROR_ID;
    if (!(from >= 0 && from <= MAX_SEQUENCE_TIME))
        return REFUSE(world, "Sequence.play: expected a time from 0 to 1e9 s, got %g", from);
    TRY(sequence_play(o, &world->core->frame, from));
    JOURNAL(world, OP_PLAY, vtg_object(id), vtg_number(from));
    return VTG_OK;
}

vtg_result vtg_sequence_seek(vtg_world *world, vtg_id id, double time) {
    return read_sequence(world, id) ? vtg_set(world, id, "time", vtg_number(time)) : world_failure(world);
}

vtg_result vtg_sequence_skip(vtg_world *world, vtg_id id) {
    TRY(world_may_change(world));
    object *o = read_sequence(world, id);
    if (!o) return VTG_ERROR_ID;
    JOURNAL(world, OP_SKIP, vtg_object(id));
    sequence_skip(o, &world->core->frame);
    return VTG_OK;
}

vtg_result vtg_sequence_duration(vtg_world *world, vtg_id id, double *seconds) {
    const object *o = read_sequence(world, id);
    if (!o) return world_failure(world);
    if (!seconds) return REFUSE(world, "seconds is NULL");
    *seconds = sequence_duration(o);
    return VTG_OK;
}
