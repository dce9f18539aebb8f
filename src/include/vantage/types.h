/* The plain types that every other header uses. */
#ifndef VANTAGE_TYPES_H
#define VANTAGE_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define VTG_VERSION "0.1.0"

#ifdef __cplusplus
#define VTG_EXTERN extern "C"
#else
#define VTG_EXTERN extern
#endif

#if defined(_WIN32) && defined(VTG_EXPORT)
#define VTG_API VTG_EXTERN __declspec(dllexport)
#elif defined(VTG_EXPORT)
#define VTG_API VTG_EXTERN __attribute__((visibility("default")))
#else
#define VTG_API VTG_EXTERN
#endif

typedef struct vtg_world vtg_world;

/* An object: index and generation. 0 is none. The id of a destroyed object is refused, never reused. */
typedef uint64_t vtg_id;

typedef enum vtg_result {
    VTG_OK,
    VTG_ERROR_ARGUMENT, /* NULL, NaN, a wrong type or a value out of range */
    VTG_ERROR_ID,       /* no such object, or one of the wrong class */
    VTG_ERROR_NAME,     /* an unknown name, or one that is taken */
    VTG_ERROR_CYCLE,    /* a provider would depend on itself */
    VTG_ERROR_STAGE,    /* not allowed at this point of a frame */
    VTG_ERROR_MEMORY,
    VTG_ERROR_LIMIT,
    VTG_ERROR_FORMAT,  /* cut or damaged bytes */
    VTG_ERROR_VERSION, /* bytes from a newer release */
    VTG_ERROR_FILE,
    VTG_ERROR_SCRIPT
} vtg_result;

typedef struct vtg_vec3 {
    float x, y, z;
} vtg_vec3;

/* A rotation. {0, 0, 0, 1} faces the space's forward axis. Input of any non-zero length is normalised. */
typedef struct vtg_quat {
    float x, y, z, w;
} vtg_quat;

typedef struct vtg_transform {
    vtg_vec3 position;
    vtg_quat rotation;
} vtg_transform;

typedef struct vtg_lens {
    float fov; /* vertical, radians */
    float near_clip, far_clip;
    float ortho_height; /* 0 for perspective */
} vtg_lens;

typedef enum vtg_clock { VTG_CLOCK_GAME, VTG_CLOCK_REAL } vtg_clock;

typedef enum vtg_type {
    VTG_NIL,
    VTG_BOOL,
    VTG_INTEGER,
    VTG_NUMBER,
    VTG_STRING,
    VTG_VEC3,
    VTG_QUAT,
    VTG_TRANSFORM,
    VTG_OBJECT,
    VTG_LIST,
    VTG_MAP,
    VTG_POINTER /* the host's own: never read, saved or recorded */
} vtg_type;

/* A property, a param or an event's payload. A value borrows its string or items. */
typedef struct vtg_value {
    vtg_type type;
    uint32_t size; /* a string's bytes, a list's items or a map's pairs */

    union {
        bool boolean;
        int64_t integer;
        double number;
        const char *string; /* those that the library returns also end in a zero byte */
        vtg_vec3 vec3;
        vtg_quat quat;
        vtg_transform transform;
        vtg_id id;
        const struct vtg_value *items; /* a map's alternate key and value */
        void *pointer;
    };
} vtg_value;

static inline vtg_value vtg_typed(vtg_type type, size_t size) {
    vtg_value v;
    v.type = type;
    v.size = size > UINT32_MAX ? UINT32_MAX : (uint32_t)size;
    v.integer = 0;
    return v;
}

static inline vtg_value vtg_nil(void) { return vtg_typed(VTG_NIL, 0); }

#define VTG_MAKER(function, argument, type, member)                                                          \
    static inline vtg_value function(argument x) {                                                           \
        vtg_value v = vtg_typed(type, 0);                                                                    \
        v.member = x;                                                                                        \
        return v;                                                                                            \
    }
VTG_MAKER(vtg_bool, bool, VTG_BOOL, boolean)
VTG_MAKER(vtg_integer, int64_t, VTG_INTEGER, integer)
VTG_MAKER(vtg_number, double, VTG_NUMBER, number)
VTG_MAKER(vtg_vec3_value, vtg_vec3, VTG_VEC3, vec3)
VTG_MAKER(vtg_quat_value, vtg_quat, VTG_QUAT, quat)
VTG_MAKER(vtg_transform_value, vtg_transform, VTG_TRANSFORM, transform)
VTG_MAKER(vtg_object, vtg_id, x ? VTG_OBJECT : VTG_NIL, id)
VTG_MAKER(vtg_pointer, void *, VTG_POINTER, pointer)
#undef VTG_MAKER

static inline vtg_value vtg_bytes(const char *bytes, size_t size) {
    vtg_value v = vtg_typed(VTG_STRING, size);
    v.string = bytes;
    return v;
}

static inline vtg_value vtg_string(const char *text) {
    size_t size = 0;
    while (text && text[size]) size++;
    return text ? vtg_bytes(text, size) : vtg_nil();
}

static inline vtg_value vtg_list(const vtg_value *items, size_t count) {
    vtg_value v = vtg_typed(VTG_LIST, count);
    v.items = items;
    return v;
}

static inline vtg_value vtg_map(const vtg_value *keys_and_values, size_t pairs) {
    vtg_value v = vtg_typed(VTG_MAP, pairs);
    v.items = keys_and_values;
    return v;
}

#endif
