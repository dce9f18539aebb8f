#include "storage/identity.h"
#include "storage/journal.h"

struct vtg_replay {
    vtg_world *world; /* the native handle */
    vtg_read_callback *read;
    void *user;
    buffer frame;
    arena arena;
    reader reader;
    cell notes;
    vtg_replay_status ended; /* VTG_REPLAY_SAME until it has */
    vtg_id recent;
    dictionary dictionary;
};

/* An object that an edited script no longer makes is simply missing, and calls on it fail harmlessly. */
static vtg_id read_reference(reader *r) {
    vtg_replay *replay = r->context;
    store *s = STORE(replay->world);
    uint64_t form = read_count(r);
    if (!form) return GONE_ID;
    identity id = identity_read(r);
    if (r->result != VTG_OK) return GONE_ID;
    if (form == 1 && id.name) vtg_target(replay->world, id.name);
    const object *o = identity_find(s, &id, store_get(s, replay->recent));
    if (o && !id.name) replay->recent = o->id;
    return o ? o->id : GONE_ID;
}

static vtg_replay_status read_frame(vtg_replay *replay) {
    heap *h = HEAP(replay->world);
    uint8_t head[4];
    size_t got = replay->read(replay->user, head, sizeof head);
    if (!got) return VTG_REPLAY_END;
    size_t size = got == sizeof head ? load_u32(head) : SIZE_MAX;
    replay->frame.size = 0;
    uint8_t *bytes = size <= MAX_FRAME_BYTES ? buffer_grow(h, &replay->frame, size + 8) : NULL;
    if (size <= MAX_FRAME_BYTES && !bytes) return VTG_REPLAY_FAILED;
    if (bytes) memcpy(bytes, head, sizeof head);
    if (!bytes || replay->read(replay->user, bytes + 4, size + 4) != size + 4 ||
        load_u32(bytes + 4 + size) != checksum(bytes, size + 4)) {
        heap_report(h, VTG_ERROR_FORMAT, "the recording is cut short or damaged");
        return VTG_REPLAY_CUT;
    }
    arena_reset(h, &replay->arena);
    replay->reader =
        (reader){h, &replay->arena, bytes + 4, bytes + 4 + size, &replay->dictionary, read_reference, replay,
                 0, VTG_OK};
    return VTG_REPLAY_SAME;
}

static vtg_result read_header(vtg_replay *replay) {
    heap *h = HEAP(replay->world);
    uint8_t head[5];
    if (replay->read(replay->user, head, sizeof head) != sizeof head ||
        memcmp(head, RECORDING_MAGIC, 4) != 0 || !head[4])
        return FAIL(h, VTG_ERROR_FORMAT, "it is not a Vantage recording");
    if (head[4] > RECORDING_VERSION)
        return FAIL(h, VTG_ERROR_VERSION, "the recording has version %d, and this release reads up to %d",
                    head[4], RECORDING_VERSION);
    vtg_replay_status status = read_frame(replay);
    if (status != VTG_REPLAY_SAME)
        return status == VTG_REPLAY_FAILED
                   ? VTG_ERROR_MEMORY
                   : FAIL(h, VTG_ERROR_FORMAT, "the recording's header is cut or damaged");
    uint64_t seed = read_count(&replay->reader);
    vtg_value notes = read_value(&replay->reader);
    TRY(replay->reader.result);
    TRY(cell_keep(h, &replay->notes, &notes));
    replay->world->core->options.seed = seed;
    return VTG_OK;
}

vtg_replay *vtg_replay_open(vtg_world *world, vtg_read_callback *read, void *user) {
    if (world_is_idle(world, "open a recording") != VTG_OK) return NULL;
    if (!read) {
        REFUSE(world, "read is NULL");
        return NULL;
    }
    vtg_replay *replay = heap_new(HEAP(world), sizeof *replay);
    if (!replay) return NULL;
    replay->world = &world->core->native;
    replay->read = read;
    replay->user = user;
    if (read_header(replay) == VTG_OK) return replay;
    vtg_replay_close(replay);
    return NULL;
}

vtg_value vtg_replay_notes(const vtg_replay *replay) { return replay ? replay->notes.value : vtg_nil(); }

void vtg_replay_close(vtg_replay *replay) {
    if (!replay) return;
    heap *h = HEAP(replay->world);
    buffer_free(h, &replay->frame);
    arena_free(h, &replay->arena);
    cell_release(h, &replay->notes);
    heap_free(h, replay, sizeof *replay);
}

/* One letter for each argument: object, string, number, integer, bool, vec3, quat, transform; ? is any. */
static const char *const signatures[OP_COUNT] = {
    [OP_STEP] = "n",
    [OP_MOUSE] = "qi",
    [OP_INPUT] = "i?ni",
    [OP_PLACE] = "ot",
    [OP_SAMPLE] = "otn",
    [OP_TELEPORT] = "ov",
    [OP_SHIFT] = "v",
    [OP_PARAM] = "s?",
    [OP_EMIT] = "s?",
    [OP_TIME_SCALE] = "n",
    [OP_CREATE] = "s?",
    [OP_DESTROY] = "o",
    [OP_SET] = "o",
    [OP_EASE] = "oni",
    [OP_ACTIVATE] = "o?nsbbi?",
    [OP_FINISH_BLEND] = "o",
    [OP_MATCH] = "o?",
    [OP_SNAP] = "o",
    [OP_RECEIVE] = "os",
    [OP_UNPACK] = "os",
    [OP_RESTORE] = "s",
    [OP_MOVE_BY] = "ovb",
    [OP_ZOOM_BY] = "ovb",
    [OP_FLING] = "ovb",
    [OP_FLING_ZOOM] = "ovb",
    [OP_PLAY] = "on",
    [OP_SKIP] = "o",
    [OP_BORROW] = "oo",
    [OP_GIVE_BACK] = "o?nsbbi?",
    [OP_DIRECT] = "o?nsbbi?",
};

typedef struct call {
    operation op;
    vtg_value a[MAX_ARGUMENTS];
    vtg_setting settings[MAX_WRITES + 1];
    size_t count;
} call;

static void read_call(reader *r, call *c) {
    static const char letters[] = "-binsvqto"; /* in the order of vtg_type */
    uint64_t op = read_count(r);
    uint64_t counts = read_count(r);
    uint64_t arguments = counts % (MAX_ARGUMENTS + 1);
    if (op >= OP_COUNT || arguments != strlen(signatures[op]) || counts / (MAX_ARGUMENTS + 1) > MAX_WRITES) {
        reader_refuse(r, "the recording has an unknown operation");
        return;
    }
    c->op = (operation)op;
    c->count = (size_t)(counts / (MAX_ARGUMENTS + 1));
    for (size_t i = 0; i < arguments; i++) {
        c->a[i] = read_value(r);
        if (signatures[op][i] != '?' &&
            (c->a[i].type > VTG_OBJECT || letters[c->a[i].type] != signatures[op][i]))
            reader_refuse(r, "the recording has an argument of the wrong type");
    }
    for (size_t i = 0; i < c->count; i++) {
        c->settings[i].name = read_name(r);
        c->settings[i].value = read_value(r);
    }
}

static void push_input(vtg_world *world, const vtg_value *a) {
    const char *name = a[1].type == VTG_STRING ? a[1].string : NULL;
    float value = (float)a[2].number;
    int device = (int)(a[3].integer & 255);
    if (a[0].integer == VTG_EVENT_KEY) vtg_push_key(world, name, value != 0, device);
    if (a[0].integer == VTG_EVENT_WHEEL) vtg_push_wheel(world, value, device);
    if (a[0].integer == VTG_EVENT_AXIS) vtg_push_axis(world, name, value, device);
    if (a[0].integer == VTG_EVENT_FOCUS) vtg_push_focus(world, value != 0, device);
}

static void create(vtg_world *world, call *c) {
    if (c->a[1].type == VTG_STRING) c->settings[c->count++] = (vtg_setting){"name", c->a[1]};
    object *made = store_get(STORE(world), vtg_create(world, c->a[0].string, c->settings, c->count));
    if (made && c->a[1].type == VTG_INTEGER) made->serial = (uint64_t)c->a[1].integer;
}

static vtg_value setting_of(const call *c, const char *name) {
    for (size_t i = 0; i < c->count; i++)
        if (!strcmp(c->settings[i].name, name)) return c->settings[i].value;
    return vtg_nil();
}

static vtg_id id_of(vtg_value v) { return v.type == VTG_OBJECT ? v.id : 0; }

static void switch_view(vtg_world *world, const call *c) {
    const vtg_value *a = c->a;
    float samples[MAX_CURVE_SAMPLES];
    vtg_blend blend = vtg_default_blend();
    blend.duration = a[2].number;
    blend.curve = a[3].string;
    blend.path = vtg_path_names[a[4].boolean];
    blend.freeze = a[5].boolean;
    blend.clock = (vtg_clock)(a[6].integer & 1);
    for (size_t i = 0; i < value_items(&a[7]) && i < COUNT(samples); i++) {
        double weight = NAN;
        value_number(&a[7].items[i], &weight);
        samples[blend.sample_count++] = (float)weight;
        blend.samples = samples;
    }

    vtg_id behaviour = id_of(setting_of(c, JOURNAL_BEHAVIOUR));
    if (c->op == OP_ACTIVATE) vtg_view_activate(world, a->id, id_of(a[1]), &blend);
    if (c->op == OP_DIRECT) vtg_view_direct(world, a->id, behaviour, id_of(a[1]), &blend);
    if (c->op == OP_GIVE_BACK) vtg_view_give_back(world, a->id, behaviour, &blend);
}

static void perform(vtg_world *world, call *c) {
    const vtg_value *a = c->a;
    switch (c->op) {
    case OP_MOUSE:
        vtg_push_mouse(world, a->quat.x, a->quat.y, a->quat.z, a->quat.w, (int)(a[1].integer & 255));
        break;
    case OP_INPUT: push_input(world, a); break;
    case OP_PLACE: vtg_target_set(world, a->id, a[1].transform); break;
    case OP_SAMPLE: vtg_target_sample(world, a->id, a[2].number, a[1].transform); break;
    case OP_TELEPORT: vtg_target_teleport(world, a->id, a[1].vec3); break;
    case OP_SHIFT: vtg_shift_origin(world, a->vec3); break;
    case OP_PARAM: vtg_param_set(world, a->string, a[1]); break;
    case OP_EMIT: vtg_emit(world, a->string, a[1]); break;
    case OP_TIME_SCALE: vtg_set_time_scale(world, a->number); break;
    case OP_CREATE: create(world, c); break;
    case OP_DESTROY: vtg_destroy(world, a->id); break;
    case OP_SET: vtg_set_many(world, a->id, c->settings, c->count); break;
    case OP_EASE:
        vtg_ease(world, a->id, c->settings, c->count, a[1].number, (vtg_clock)(a[2].integer & 1));
        break;
    case OP_ACTIVATE:
    case OP_DIRECT:
    case OP_GIVE_BACK: switch_view(world, c); break;
    case OP_BORROW: vtg_view_borrow(world, a->id, a[1].id); break;
    case OP_PLAY: vtg_sequence_play(world, a->id, a[1].number); break;
    case OP_SKIP: vtg_sequence_skip(world, a->id); break;
    case OP_FINISH_BLEND: vtg_view_finish_blend(world, a->id); break;
    case OP_MATCH: vtg_camera_match(world, a->id, a[1]); break;
    case OP_SNAP: vtg_camera_snap(world, a->id); break;
    case OP_RECEIVE: vtg_remote_receive(world, a->id, a[1].string, a[1].size); break;
    case OP_UNPACK: vtg_view_unpack_state(world, a->id, a[1].string, a[1].size); break;
    case OP_RESTORE: vtg_world_restore(world, a->string, a->size); break;
    case OP_MOVE_BY: vtg_camera2d_move_by(world, a->id, a[1].vec3.x, a[1].vec3.y); break;
    case OP_ZOOM_BY:
        vtg_camera2d_zoom_by(world, a->id, a[1].vec3.z,
                             a[2].boolean ? (float[]){a[1].vec3.x, a[1].vec3.y} : NULL);
        break;
    case OP_FLING: vtg_camera2d_fling(world, a->id, a[1].vec3.x, a[1].vec3.y); break;
    case OP_FLING_ZOOM: vtg_camera2d_fling_zoom(world, a->id, a[1].vec3.x); break;
    default: break;
    }
}

static vtg_replay_status play_frame(vtg_replay *replay) {
    reader *r = &replay->reader;
    call c = {OP_STEP};
    for (read_call(r, &c); r->result == VTG_OK && c.op != OP_STEP; read_call(r, &c))
        perform(replay->world, &c);
    uint32_t digest = read_u32(r);
    if (r->result != VTG_OK) return r->result == VTG_ERROR_MEMORY ? VTG_REPLAY_FAILED : VTG_REPLAY_CUT;
    if (vtg_world_step(replay->world, c.a[0].number) != VTG_OK) return VTG_REPLAY_CUT;
    return digest == journal_digest(replay->world->core) ? VTG_REPLAY_SAME : VTG_REPLAY_DIFFERENT;
}

vtg_replay_status vtg_replay_step(vtg_replay *replay) {
    if (!replay || world_is_idle(replay->world, "replay") != VTG_OK) return VTG_REPLAY_FAILED;
    vtg_replay_status status = replay->ended == VTG_REPLAY_SAME ? read_frame(replay) : replay->ended;
    if (status == VTG_REPLAY_SAME) status = play_frame(replay);
    if (status >= VTG_REPLAY_END) replay->ended = status;
    return status;
}
