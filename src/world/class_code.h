/* Calls the code of a defined class. `level` is the class whose code it is: the object's own, or one that
 * that extends. A failure switches the object's callbacks off. */
#ifndef VTG_WORLD_CLASS_CODE_H
#define VTG_WORLD_CLASS_CODE_H

#include "world/classes.h"

/* What every vtg_update is part of. */
typedef struct full_update {
    vtg_update public;
    full_lens lens;
    bool has_parent; /* so no answer keeps the pose, and the rest still counts */
} full_update;

full_update update_of_shot(const shot *s);
/* Takes an answer into the shot that it was given. A lens value that it left alone is `otherwise`'s. */
void update_take(const defined *level, const full_update *whole, full_lens otherwise, shot *s);
/* For code that changes a shot, which can also change `fov` and the pivot in place. */
void update_take_changes(const defined *level, const full_update *whole, shot *s);

/* Each gives false if there is no answer. */
bool code_update(const defined *level, object *self, const frame *f, full_update *whole);
bool code_finish(const defined *level, object *self, const frame *f, full_update *whole);
/* True if it used the event. */
bool code_input(const defined *level, object *self, const frame *f, const event *e);
void code_seek(const defined *level, object *self, const frame *f, double time);
/* True if it takes the velocity too. */
bool code_match(const defined *level, object *self, const frame *f, vtg_transform pose, vtg_vec3 velocity);

#endif
