/* Plays a recording, a frame at a time. */
#include "provider/function.h"
#include "storage/calls.h"
#include "storage/save.h"
#include "storage/view_summary.h"

enum { MAX_NESTED_CALLS = 16 }; /* each takes 8 KB of stack */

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
    int nested; /* recorded calls of the host's functions that are being played */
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

static vtg_result stand_in(void *user, vtg_id id, vtg_value argument, vtg_value *result);

static void bind_stand_in(vtg_replay *replay, function *fn) {
    fn->callback = stand_in;
    fn->user = replay;
    fn->in = &replay->world->in;
}

/* With other scripts than it was made with, the save may not fit. The play then goes on without it. */
static void begin_from(vtg_replay *replay, const vtg_value *save) {
    store *s = STORE(replay->world);
    if (s->callbacks) return;
    if (save_restore(replay->world->core, save->string, save->size, false) != VTG_OK)
        store_warn(s, "the recording's start is left out: %s", s->heap.error);
    EACH_OBJECT (o, s)
        if (o->owner == HOST_OWNER && o->class->roles & VTG_ROLE_FUNCTION)
            bind_stand_in(replay, (function *)o);
}

static void make_function(vtg_replay *replay, int64_t serial) {
    object *made = store_get(STORE(replay->world), vtg_function(replay->world, stand_in, replay));
    if (made) store_renumber(STORE(replay->world), made, (uint64_t)serial);
}

static bool next_is(const reader *r, operation op) {
    return r->result == VTG_OK && r->at < r->end && *r->at == op;
}

static vtg_id play_function(vtg_replay *replay);

static void play_call(vtg_replay *replay, call *c) {
    store *s = STORE(replay->world);
    s->reads_stored = true;
    if (c->op == OP_BEGIN)
        begin_from(replay, c->a);
    else if (c->op == OP_FUNCTION)
        make_function(replay, c->a->integer);
    else
        call_perform(replay->world, c);
    s->reads_stored = false;
}

/* Plays calls until one of this kind, or the step, which it leaves in `c`. */
static void play_until(vtg_replay *replay, operation last, call *c) {
    reader *r = &replay->reader;
    while (r->result == VTG_OK) {
        if (next_is(r, OP_CALLED)) {
            play_function(replay);
            continue;
        }
        call_read(r, c);
        if (r->result != VTG_OK || c->op == last || c->op == OP_STEP) return;
        play_call(replay, c);
    }
}

/* Does what the next recorded call of a host's function did, and gives that function. */
static vtg_id play_function(vtg_replay *replay) {
    reader *r = &replay->reader;
    call c = {OP_STEP};
    call_read(r, &c);
    vtg_id id = r->result == VTG_OK ? c.a->id : 0;
    if (++replay->nested > MAX_NESTED_CALLS) reader_refuse(r, "the recording's calls nest too deep");
    play_until(replay, OP_RESULT, &c);
    replay->nested--;
    if (r->result == VTG_OK && c.op != OP_RESULT) reader_refuse(r, "the recording has a call with no result");
    function *fn = (function *)store_get_as(STORE(replay->world), id, VTG_ROLE_FUNCTION);
    bool borrows = c.a->type == VTG_STRING || value_may_hold_ids(c.a);
    if (fn && r->result == VTG_OK && !borrows) fn->replayed = c.a[0];
    return id;
}

/* An edited script may call it more or less often than the recording did. Then it repeats its last result. */
static vtg_result stand_in(void *user, vtg_id id, vtg_value argument, vtg_value *result) {
    vtg_replay *replay = user;
    while (next_is(&replay->reader, OP_CALLED) && play_function(replay) != id) continue;
    *result = ((function *)store_known(STORE(replay->world), id))->replayed;
    return VTG_OK;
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
    vtg_value save = head[4] >= 2 ? read_value(&replay->reader) : vtg_nil();
    TRY(replay->reader.result);
    TRY(cell_keep(h, &replay->notes, &notes));
    replay->world->core->options.seed = seed;
    if (save.type == VTG_STRING) begin_from(replay, &save);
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
    EACH_OBJECT (o, STORE(replay->world)) {
        function *fn = o->class->roles & VTG_ROLE_FUNCTION ? (function *)o : NULL;
        if (fn && fn->user == replay) fn->callback = NULL;
    }
    buffer_free(h, &replay->frame);
    arena_free(h, &replay->arena);
    cell_release(h, &replay->notes);
    heap_free(h, replay, sizeof *replay);
}

static vtg_replay_status play_frame(vtg_replay *replay) {
    reader *r = &replay->reader;
    call c = {OP_STEP};
    play_until(replay, OP_STEPPING, &c);
    bool has_stepped = r->result == VTG_OK && c.op == OP_STEPPING;
    if (has_stepped) {
        if (vtg_world_step(replay->world, c.a->number) != VTG_OK) return VTG_REPLAY_CUT;
        play_until(replay, OP_STEP, &c);
    }
    uint32_t digest = read_u32(r);
    if (r->result != VTG_OK) return r->result == VTG_ERROR_MEMORY ? VTG_REPLAY_FAILED : VTG_REPLAY_CUT;
    reader rest = *r;
    r->at = r->end;
    if (!has_stepped && vtg_world_step(replay->world, c.a->number) != VTG_OK) return VTG_REPLAY_CUT;
    const core *played = replay->world->core;
    return digest == journal_digest(played) || view_summary_agrees(&rest, played) ? VTG_REPLAY_SAME
                                                                                  : VTG_REPLAY_DIFFERENT;
}

vtg_replay_status vtg_replay_step(vtg_replay *replay) {
    if (!replay || world_is_idle(replay->world, "replay") != VTG_OK) return VTG_REPLAY_FAILED;
    vtg_replay_status status = replay->ended == VTG_REPLAY_SAME ? read_frame(replay) : replay->ended;
    if (status == VTG_REPLAY_SAME) status = play_frame(replay);
    if (status >= VTG_REPLAY_END) replay->ended = status;
    return status;
}
