#include "world/load_calls.h"

#include "object/names.h"

typedef struct load_call {
    uint64_t digest;
    uint64_t made_in, repeated_in; /* transactions */
    vtg_owner owner;
} load_call;

bool load_is_running(const core *c) {
    return c->store.transaction && c->author.module && store_owner(&c->store, c->author.owner);
}

bool load_is_reload(const core *c) {
    return load_is_running(c) && store_owner(&c->store, c->author.owner)->loaded_in;
}

/* An object that a reload makes as another class keeps its id, but has had no calls. */
static uint64_t digest_of(const invocation *call) {
    uint64_t digest =
        hash_name(call->method->listed.name) + hash_name(call->self->class->name) * call->self->id;
    for (size_t i = 0; i < MAX_METHOD_VALUES; i++) digest = value_digest(digest, &call->given[i]);
    return digest;
}

/* Most calls come in the same order as before, so the search starts after the last that was found. */
static bool claim_earlier(core *c, uint64_t digest) {
    const owner *by = store_owner(&c->store, c->author.owner);
    load_call *calls = c->load_calls.data;
    size_t count = c->load_calls.size / sizeof *calls;
    for (size_t i = 0; by->loaded_in && i < count; i++) {
        size_t at = (c->next_load_call + i) % count;
        load_call *earlier = &calls[at];
        if (earlier->digest != digest || earlier->owner != by->id || earlier->made_in != by->loaded_in)
            continue;
        if (earlier->repeated_in == c->store.transaction) continue;
        earlier->repeated_in = c->store.transaction;
        c->next_load_call = at + 1;
        return true;
    }
    return false;
}

vtg_result load_note_call(core *c, const invocation *call, bool *is_repeat) {
    assert(load_is_running(c));
    uint64_t digest = digest_of(call);
    *is_repeat = claim_earlier(c, digest);
    load_call *noted = buffer_grow(&c->store.heap, &c->load_calls, sizeof *noted);
    if (!noted) return VTG_ERROR_MEMORY;
    *noted = (load_call){.digest = digest, .made_in = c->store.transaction, .owner = c->author.owner};
    return VTG_OK;
}

void load_calls_tidy(core *c) {
    load_call *calls = c->load_calls.data;
    size_t kept = 0;
    for (size_t i = 0; i < c->load_calls.size / sizeof *calls; i++) {
        const owner *by = store_owner(&c->store, calls[i].owner);
        if (by && by->loaded_in == calls[i].made_in) calls[kept++] = calls[i];
    }
    c->load_calls.size = kept * sizeof *calls;
}
