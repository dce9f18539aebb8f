/* What the files of calls share. */
#ifndef VANTAGE_CALLER_H
#define VANTAGE_CALLER_H

#include "calls.h"

#include <string.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define TRY(call)                                                                                            \
    do {                                                                                                     \
        vtg_result tried = (call);                                                                           \
        if (tried != VTG_OK) return tried;                                                                   \
    } while (0)

/* Values on the stack, for a hook's arguments or for `give`. */
#define ITEMS(...) ((const vtg_value[]){__VA_ARGS__})
#define LIST(...) vtg_list(ITEMS(__VA_ARGS__), COUNT(ITEMS(__VA_ARGS__)))
#define MAP(...) vtg_map(ITEMS(__VA_ARGS__), COUNT(ITEMS(__VA_ARGS__)) / 2)
#define PAIR(key, value) vtg_string(key), (value)

enum { MAX_ARGUMENTS = 8, MAX_SETTINGS = 128, MAX_SCRIPTS = 64 };

struct caller {
    vtg_world *world;
    vtg_owner owner; /* so that a camera which the host has let go of is freed */
    caller_hook *hook;
    void *user;
    int hooks_running;
    struct block *scratch;

    struct {
        vtg_script *script;
        int64_t handle;
    } scripts[MAX_SCRIPTS];

    int64_t last_handle;
};

/* A signature has a letter for each argument, and the function gets each as the type in brackets:
 *   o object   s string   n number   i integer   b boolean   v vec3   q quat   t transform
 *   l list     m map      x anything
 * A capital also allows nil. */
typedef struct call {
    const char *name, *signature;
    vtg_result (*run)(caller *c, const vtg_value *a, vtg_value *out);
} call;

/* Each ends with a NULL name. */
extern const call object_calls[], method_calls[], world_calls[], input_calls[], collision_calls[],
    script_calls[], class_calls[], listing_calls[], math_calls[];
extern const char *const kind_names[], *const role_names[];

vtg_result refuse(caller *c, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Changes a value to the type of this letter, or refuses it. */
vtg_result expect(caller *c, const char *what, char letter, vtg_value *value);
/* Reads a map by the names that it may have, which end with NULL. Missing ones are nil. */
vtg_result take_fields(caller *c, const char *what, vtg_value map, const char *const *names,
                       const char *signature, vtg_value *fields);
vtg_result take_choice(caller *c, const char *what, const char *text, const char *const *choices, int *index);
/* `settings` has room for MAX_SETTINGS. */
vtg_result take_settings(caller *c, vtg_value map, vtg_setting *settings);
/* Nil is the game's clock. */
vtg_result take_clock(caller *c, vtg_value name, vtg_clock *clock);

/* Copies a value, with all that it holds, to scratch. */
vtg_result give(caller *c, vtg_value value, vtg_value *out);
vtg_result give_bytes(caller *c, const void *bytes, size_t size, vtg_value *out);
/* Gives an id that was just made, and puts back the author that `become_author` returned. */
vtg_result give_made(caller *c, vtg_id id, vtg_author previous, vtg_value *out);
vtg_author become_author(caller *c);
vtg_result no_memory(caller *c);

/* A list of values that grows in scratch. */
typedef struct collection {
    vtg_value *items;
    size_t count, room;
} collection;

vtg_result collect(caller *c, collection *list, vtg_value item);

/* `result` may be NULL. */
vtg_result ask_host(caller *c, const char *name, vtg_value arguments, vtg_value *result);

/* Asks the hook `sweep`. Its `user` is the caller. */
vtg_sweep_callback sweep_in_host;

static inline float as_float(vtg_value number) { return (float)number.number; }

static inline bool is_nil(vtg_value value) { return value.type == VTG_NIL; }

static inline bool is_true(vtg_value value) { return value.type == VTG_BOOL && value.boolean; }

#endif
