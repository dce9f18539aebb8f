/* The state tables of the structs in math/. */
#include "math/shot.h"
#include "object/field.h"

#define SELF follower
const field vtg_follower_fields[] = {MOTION(goal, POINT), MOTION(lag, VECTOR), END_FIELDS};
#undef SELF

#define SELF turn
const field vtg_turn_fields[] = {STATE(yaw, NUMBER), STATE(tilt, VECTOR), END_FIELDS};
#undef SELF

#define SELF shot_delta
#define LENS_CHANGE(name, ...) STATE(lens.name, NUMBER),
/* The first release stored a delta as one array of 17 numbers. */
#define OLD_CHANNELS(member, from, how_many)                                                                 \
    {                                                                                                        \
        ALIAS("channel", member, NUMBER), .flags = OLD_NAME, .first = (from), .count = (how_many),           \
                                          .stride = sizeof(float)                                            \
    }
const field vtg_delta_fields[] = {
    MOTION(position, VECTOR),
    NESTED(turn, vtg_turn_fields),
    STATE(shake, VECTOR),
    STATE(shake_turn, VECTOR),
    OLD_CHANNELS(position, 0, 3),
    OLD_CHANNELS(turn, 3, 4),
    OLD_CHANNELS(lens, 7, 4),
    OLD_CHANNELS(shake, 11, 3),
    OLD_CHANNELS(shake_turn, 14, 3),
    LENS_VALUES(LENS_CHANGE) END_FIELDS,
};
#undef SELF

#define SELF shot
#define LENS_STATE(name, value, ...) NUMBER(lens.name, (float)(value), 0, 0, NULL, NULL),
const field vtg_shot_fields[] = {
    MOTION(pose, TRANSFORM),
    STATE(shake, VECTOR),
    STATE(shake_turn, VECTOR),
    MOTION(pivot, POINT),
    MOTION(subject, POINT),
    STATE(has_subject, BOOL),
    LENS_VALUES(LENS_STATE) END_FIELDS,
};
