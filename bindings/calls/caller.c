/* A caller's life, its scratch memory, and finding a call by name. */
#include "caller.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct block {
    struct block *next;
    vtg_value room[];
} block;

void *caller_scratch(caller *c, size_t size) {
    block *b = size < SIZE_MAX / 2 ? malloc(sizeof *b + size) : NULL;
    if (!b) return NULL;
    b->next = c->scratch;
    c->scratch = b;
    return b->room;
}

void caller_tidy(caller *c) {
    while (c->scratch && !c->hooks_running) {
        block *next = c->scratch->next;
        free(c->scratch);
        c->scratch = next;
    }
}

vtg_result refuse(caller *c, const char *format, ...) {
    char message[512];
    va_list rest;
    va_start(rest, format);
    vsnprintf(message, sizeof message, format, rest);
    va_end(rest);
    vtg_fail(c->world, VTG_ERROR_ARGUMENT, message);
    return VTG_ERROR_ARGUMENT;
}

vtg_result no_memory(caller *c) {
    vtg_fail(c->world, VTG_ERROR_MEMORY, "out of memory");
    return VTG_ERROR_MEMORY;
}

vtg_result ask_host(caller *c, const char *name, vtg_value arguments, vtg_value *result) {
    vtg_value answer = vtg_nil();
    c->hooks_running++;
    bool worked = c->hook(c->user, name, &arguments, &answer);
    c->hooks_running--;
    if (result) *result = answer;
    return worked ? VTG_OK : vtg_fail(c->world, VTG_ERROR_SCRIPT, "a function of the host's failed");
}

static void log_to_host(void *user, vtg_log_level level, const char *message) {
    static const char *const levels[] = {"print", "warning", "fault"};
    ask_host(user, "log", LIST(vtg_string(levels[level]), vtg_string(message)), NULL);
}

caller *caller_create(caller_hook *hook, void *user, vtg_options options) {
    caller *c = calloc(1, sizeof *c);
    if (!c) return NULL;
    c->hook = hook;
    c->user = user;

    options.log = log_to_host;
    options.user = c;
    c->world = vtg_world_create(&options);

    vtg_personality host = vtg_default_personality("host", c);
    if (c->world) c->owner = vtg_owner_create(c->world, &host);
    if (c->owner) return c;
    caller_destroy(c);
    return NULL;
}

void caller_destroy(caller *c) {
    vtg_world_destroy(c->world);
    caller_tidy(c);
    free(c);
}

vtg_world *caller_world(caller *c) { return c->world; }

vtg_author become_author(caller *c) { return vtg_set_author(c->world, (vtg_author){.owner = c->owner}); }

static const call *call_named(const char *name) {
    static const call *const tables[] = {object_calls, method_calls,    world_calls,
                                         input_calls,  collision_calls, script_calls,
                                         math_calls,   class_calls,     listing_calls};
    for (size_t i = 0; i < COUNT(tables); i++)
        for (const call *entry = tables[i]; entry->name; entry++)
            if (entry->name[0] == name[0] && !strcmp(entry->name, name)) return entry;
    return NULL;
}

vtg_result caller_call(caller *c, const char *name, const vtg_value *arguments, vtg_value *result) {
    const call *entry = call_named(name);
    *result = vtg_nil();
    if (!entry) return refuse(c, "there is no call '%s'", name);
    size_t count = strlen(entry->signature);
    if (arguments->type != VTG_LIST || arguments->size > count)
        return refuse(c, "%s: expected up to %d arguments", name, (int)count);

    vtg_value taken[MAX_ARGUMENTS] = {0};
    for (size_t i = 0; i < count; i++) {
        if (i < arguments->size) taken[i] = arguments->items[i];
        TRY(expect(c, name, entry->signature[i], &taken[i]));
    }
    return entry->run(c, taken, result);
}
