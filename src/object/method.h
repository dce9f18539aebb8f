/* A class describes each method with one row. Every binding, recordings, the reference and the generated
 * types work from these rows. method/call.c is the one routine that checks, converts, records and calls. */
#ifndef VTG_OBJECT_METHOD_H
#define VTG_OBJECT_METHOD_H

#include "object/store.h"
#include <vantage/method.h>
#include <vantage/object.h>

enum { MAX_METHOD_VALUES = 8 }; /* arguments with their options; and results */

typedef struct invocation {
    object *self;
    const struct method *method;
    frame frame;       /* serves the object's view */
    vtg_world *handle; /* the caller's, which speaks the caller's space */
    bool reloading;    /* the caller is a script's top level, which has run before */

    /* All that follows is in Vantage's own space. */
    vtg_value given[MAX_METHOD_VALUES]; /* nil if it was left out */
    /* Each argument as a property would store it. A last argument that has options gives one of these for
     * each. */
    storage a[MAX_METHOD_VALUES];
    vtg_value results[MAX_METHOD_VALUES]; /* nil until they are set */
} invocation;

typedef vtg_result method_function(invocation *call);

/* What a reload does with a call at a script's top level. */
typedef enum reload_rule {
    IF_EDITED, /* it runs again if its object or its arguments differ from the last load's */
    IGNORED,   /* it would disturb the play that a reload keeps going */
    REPEATED   /* it is an assignment or a declaration */
} reload_rule;

typedef struct method {
    vtg_method listed;
    method_function *run;
    const field *arguments, *results;
    unsigned roles; /* if not 0, only a class with one of these has it */
    reload_rule reload;
    method_function *instead; /* runs in place of a call that a reload ignores */
    bool unrecorded;          /* what it does is recorded as other calls, or not at all */
} method;

/* Table entries. More designated initialisers may follow. */
#define METHOD(text, function, sentence) .listed.name = (text), .run = (function), .listed.doc = (sentence)
#define QUERY(text, function, sentence) METHOD(text, function, sentence), .listed.flags = VTG_METHOD_READS
#define TAKES(...)                                                                                           \
    .arguments = (const field[]) { __VA_ARGS__, END_FIELDS }
#define GIVES(...)                                                                                           \
    .results = (const field[]) { __VA_ARGS__, END_FIELDS }
#define COORDINATE(text) ENTRY(text, NUMBER), .min = -MAX_COORDINATE, .max = MAX_COORDINATE
#define END_METHODS                                                                                          \
    { .listed.name = NULL }

/* Walks a class's methods and then its bases'. */
#define EACH_METHOD(m, of_class)                                                                             \
    for (const class *in_ = (of_class); in_; in_ = in_->base)                                                \
        for (const method *(m) = in_->methods; (m) && (m)->listed.name; (m)++)                               \
            if (!(m)->roles || (m)->roles & (of_class)->roles)

/* These need folders that come after their classes', so they are in method/. */
extern const method vtg_object_methods[], vtg_camera_methods[], vtg_remote_camera_methods[],
    vtg_target_methods[], vtg_collider_methods[], vtg_view_methods[];

const method *class_method(const class *c, const char *name);
/* Fails with the class's and the method's names in front. */
vtg_result method_refuse(const invocation *call, const char *message);
/* Writes the object's properties as any caller does, so that they end eases and are recorded. */
vtg_result method_write(const invocation *call, const vtg_setting *settings, size_t count);

#endif
