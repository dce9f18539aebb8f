/* Listing classes and their properties, and defining new ones. */
#ifndef VANTAGE_CLASS_H
#define VANTAGE_CLASS_H

#include <vantage/input.h>
#include <vantage/object.h>

/* What an object can be used as. */
enum {
    VTG_ROLE_PROVIDER = 1 << 0,
    VTG_ROLE_CURSOR = 1 << 1,
    VTG_ROLE_CAMERA = 1 << 2,
    VTG_ROLE_MODIFIER = 1 << 3,
    VTG_ROLE_CONTROL = 1 << 4,   /* moves a Camera2D */
    VTG_ROLE_BEHAVIOUR = 1 << 5, /* updated in every frame, after the personalities */
    VTG_ROLE_TARGET = 1 << 6,
    VTG_ROLE_VIEW = 1 << 7,
    VTG_ROLE_COLLIDER = 1 << 8,
    VTG_ROLE_PATH = 1 << 9,
    VTG_ROLE_GROUP = 1 << 10,
    VTG_ROLE_FUNCTION = 1 << 11
};

typedef enum vtg_kind {
    VTG_KIND_BOOL,
    VTG_KIND_INTEGER,
    VTG_KIND_NUMBER,
    VTG_KIND_CHOICE, /* one of `choices`, as a string */
    VTG_KIND_STRING,
    VTG_KIND_VECTOR,
    VTG_KIND_POINT, /* a place in the world, which moves with the origin */
    VTG_KIND_ROTATION,
    VTG_KIND_TRANSFORM,
    VTG_KIND_PROVIDER, /* an object, a vec3, a transform or nil */
    VTG_KIND_OBJECT,
    VTG_KIND_FUNCTION,
    VTG_KIND_OBJECTS, /* this and the next two are lists */
    VTG_KIND_POINTS,
    VTG_KIND_NUMBERS,
    VTG_KIND_DATA /* any value */
} vtg_kind;

enum {
    VTG_READ_ONLY = 1 << 0,
    VTG_FOLLOWED = 1 << 1, /* the provider that the object follows; a camera holds its pose without it */
    VTG_MOTION = 1 << 2,   /* a teleport of the followed target carries it along, and a portal turns it */
    VTG_WORKING_STATE = 1 << 3, /* the class's own bookkeeping, which an editor need not show */

    /* For the arguments and results of methods. */
    VTG_OPTIONAL = 1 << 4, /* it may be nil */
    VTG_BYTES = 1 << 5,    /* a string that is not text */
    VTG_BLEND = 1 << 6     /* data: a duration, or a map of options whose `curve` may be a list of weights */
};

typedef struct vtg_property {
    const char *name;
    vtg_kind kind;
    unsigned flags;
    unsigned roles; /* what an object in it must be; 0 for any */
    vtg_value initial;
    double min, max;            /* both 0: any finite number */
    const char *unit;           /* "m" and "m/s" are scaled to the host's units */
    const char *doc;            /* one sentence */
    const char *const *choices; /* ends with NULL */
} vtg_property;

typedef struct vtg_class_info {
    const char *name, *doc;
    const char *base; /* the class whose properties it shares, or NULL */
    unsigned roles;
    bool creatable; /* by vtg_create */
} vtg_class_info;

/* Both return false past the end. A class's properties include its base's. */
VTG_API bool vtg_class_at(vtg_world *world, size_t index, vtg_class_info *info);
VTG_API bool vtg_property_at(vtg_world *world, const char *class_name, size_t index, vtg_property *property);

/* What a defined class's update reads and fills in. Only the library makes one, so it can grow. */
typedef struct vtg_update {
    vtg_id self;
    double dt;
    bool fresh;              /* the first update after a sleep or a snap: drop any lag */
    bool answered;           /* true on entry; clear it to hold the pose, or to leave a Camera2D alone */
    vtg_transform transform; /* a camera sets it; a modifier changes it */
    float fov;               /* a modifier may change it */
    bool has_pivot;          /* a camera sets both, to be swept from pivot to eye */
    vtg_vec3 pivot;
    vtg_id camera;            /* a modifier's or control's camera */
    float pan_x, pan_y, zoom; /* a control's move in this frame: world units, and a zoom_by amount */

    /* The rest of a shot, which a camera may set and a modifier may change. */
    bool has_subject;           /* a camera that sets none has its pivot for a subject */
    vtg_vec3 subject;           /* what it films, and what an orbit blend goes round */
    vtg_vec3 shake, shake_turn; /* along and about the camera's own axes; the view adds them last */
    bool jumped;                /* set it to say that this result does not follow from the last */
    bool alone;                 /* for `finish`: the view is not blending or settling */
} vtg_update;

/* A value of the shot's lens, to read or write during a camera's or modifier's update. The names are those of
 * a camera's properties, such as "near_clip". NULL if the lens has no such value. */
VTG_API float *vtg_update_lens(vtg_update *update, const char *name);

typedef struct vtg_class {
    size_t size; /* set by vtg_default_class */
    const char *name, *doc;
    unsigned role; /* VTG_ROLE_CAMERA, _MODIFIER, _CURSOR, _CONTROL or _BEHAVIOUR */
    bool look; /* passes look input that it leaves to the view's DirectionCursor, and captures the mouse */
    const vtg_property *properties; /* up to 64; naming one of the base's changes its default */
    size_t property_count;
    /* A failure, or a pose that is not finite, switches the object's callback off until the class is
     * defined again. Except in a behaviour, update may read, sweep, notify and write its own properties. */
    vtg_result (*update)(void *user, vtg_update *update);
    vtg_result (*input)(void *user, vtg_id self, const vtg_event *event, bool *consumed);
    void *user;

    /* The rest are optional, and may do what `update` may. */
    /* A camera that runs on a timeline: a Sequence gives it the shot's time before each update. */
    vtg_result (*seek)(void *user, vtg_id self, double time);
    /* A camera that makes a matched pose its own. It sets `takes_velocity` if it goes on at that velocity. */
    vtg_result (*match)(void *user, vtg_id self, vtg_transform pose, vtg_vec3 velocity, bool *takes_velocity);
    /* A camera's last word on the picture, after blends and shake. It changes `update` as a modifier does. */
    vtg_result (*finish)(void *user, vtg_update *update);

    /* A camera or a modifier may extend a class of its own role, whose properties, methods and motion it then
     * has. `update` is optional. It gets the parent's result, and clearing `answered` keeps the parent's
     * pose. `input` runs before the parent's, and the other callbacks after. If the parent is defined again,
     * so must this be. */
    const char *extends;
    const vtg_setting *defaults; /* up to 64, for properties that it inherits */
    size_t default_count;
} vtg_class;

static inline vtg_class vtg_default_class(const char *name, unsigned role) {
    vtg_class definition = {sizeof definition,
                            name,
                            NULL,
                            role,
                            false,
                            NULL,
                            0,
                            NULL,
                            NULL,
                            NULL,
                            NULL,
                            NULL,
                            NULL,
                            NULL,
                            NULL,
                            0};
    return definition;
}

/* Defining a name again keeps its objects, their ids and the properties that still fit. */
VTG_API vtg_result vtg_define(vtg_world *world, const vtg_class *definition);
/* Inside a callback of a defined class, that class's name. An object's own class may only extend it. Else
 * NULL. */
VTG_API const char *vtg_running_class(vtg_world *world);

#endif
