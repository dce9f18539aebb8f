/* A body's rotation with its lean taken out, which stays steady through a flip or a roll. */
#ifndef VTG_CAMERA_UPRIGHT_H
#define VTG_CAMERA_UPRIGHT_H

#include "input/viewport.h"

typedef struct upright {
    bool known;
    vtg_quat twist; /* the body's own about up, in the last frame */
    float slip; /* the yaw from that to the steady heading. It is 0 unless the body has been upside down */
} upright;

extern const field vtg_upright_fields[];

/* Level, and facing as the body does. */
vtg_quat upright_step(upright *state, const frame *f, vtg_quat rotation);

/* For a camera that has a `pivot` in its target's frame. */
typedef struct pivot_binding {
    int choice;
    upright upright;
} pivot_binding;

extern const char *const vtg_pivot_bindings[];

#define PIVOT_BINDING_PROPERTY                                                                                 \
    {                                                                                                          \
        ALIAS("pivot_binding", binding.choice, CHOICE),                                                        \
            .initial = {.type = VTG_STRING, .size = 4, .string = "full"}, .choices = vtg_pivot_bindings,       \
            .flags = SHADOWABLE,                                                                               \
            .doc =                                                                                             \
                "How much of the target's rotation `pivot` takes. `yaw` keeps it upright when the body leans." \
    }
#define PIVOT_BINDING_STATE NESTED(binding.upright, vtg_upright_fields)

/* Where the pivot is in the world. */
vtg_vec3 pivot_place(pivot_binding *binding, const frame *f, vtg_transform target, vtg_vec3 pivot);

#endif
