/* The whole API as calls by name, on plain values. A binding for a dynamic language then needs only to
 * convert its values, and to pass on two functions: caller_call and its own hook. The Godot add-on and the
 * web package are built on this. It is not installed, and may change.
 *
 * Beyond what types.h says of values: strings that go in end in a zero byte; bytes go in as a string, and
 * come out as a pointer with a size. */
#ifndef VANTAGE_CALLS_H
#define VANTAGE_CALLS_H

#include <vantage/lua.h>
#include <vantage/vantage.h>

typedef struct caller caller;

/* The library's calls to the host. `arguments` is a list, and false is a failure that the host has reported.
 *   function(id, argument) -> value               log(level, text)
 *   sweep(from, to, radius, mask, bodies, purpose) -> nil or [distance, normal, what]
 *   read(path) -> text or nil                     version(path) -> integer
 *   update(self, shot), publish(self, shot) -> [result, shot]
 *   input(self, handler, event) -> consumed       seek(self, time)
 *   match(self, pose, velocity) -> goes on at that velocity */
typedef bool caller_hook(void *user, const char *name, const vtg_value *arguments, vtg_value *result);

/* NULL if there is no memory. The log goes to the hook, whatever the options say. */
caller *caller_create(caller_hook *hook, void *user, vtg_options options);
/* Not inside a hook. */
void caller_destroy(caller *c);
vtg_world *caller_world(caller *c);

/* The tables in call_*.c list the names. A failure leaves its message in vtg_last_error. */
vtg_result caller_call(caller *c, const char *name, const vtg_value *arguments, vtg_value *result);

/* Room for arguments and results, aligned for any of them. NULL if there is no memory. */
void *caller_scratch(caller *c, size_t size);
/* Frees that room, once a result has been read. Inside a hook it does nothing. */
void caller_tidy(caller *c);

#endif
