/* A class describes its struct with field tables: one of properties, and a hidden one of motion. Access
 * by name, validation, snapshots, saves, origin shifts and the collector all work from these tables. */
#ifndef VTG_OBJECT_FIELD_H
#define VTG_OBJECT_FIELD_H

#include "math/damping.h"
#include "object/value.h"
#include <vantage/class.h>

typedef struct object object;
typedef struct frame frame;
typedef struct store store;

/* These extend the public flags of vtg_property. */
enum {
    PUBLIC_FLAGS = 0xff,
    WIDE = 1 << 8,      /* a number kept as a double */
    TRANSIENT = 1 << 9, /* not saved. As a property it moves nothing */
    RELATIVE = 1 << 10, /* not in world space, so an origin shift leaves it */
    PER_AXIS = 1 << 11, /* a vector of magnitudes; one number serves for all three */
    ANGLE = 1 << 12,    /* eases the short way round */
    WEAK = 1 << 13,     /* not a dependency: it cannot close a cycle, and a list may name what is gone */
    OLD_NAME = 1 << 14, /* how earlier releases stored part of another field: read, and never written */
    NO_STORAGE = 1 << 15,
    IN_WORLD = 1 << 16, /* data whose vec3s and transforms move with the origin */
    REQUIRED = 1 << 17, /* of a key in `entries` */
    SHADOWABLE =
        1 << 18,       /* newer than the first release: a defined class that names it gets one of its own */
    PLAYERS = 1 << 19, /* the host's or the player's setting, which a restore leaves alone */
    WORLD_X = 1 << 20, /* a number that is one coordinate of a place */
    WORLD_Y = 1 << 21,
    LOW_CORNER = 1 << 22,           /* of a box; the next field of its table is the high one */
    SHADOWABLE_IF_UNLIKE = 1 << 23, /* as SHADOWABLE, unless the class's default would suit it */
    STEERED = 1 << 24,              /* the player's input changes it, which ends an ease of it */
    TWO_AXES = 1 << 26,       /* a PER_AXIS vector that is listed as a number, and also takes { x, y } */
    IN_ORDER = 1 << 25,       /* its entries may also give their keys' values by place */
    UNCONVERTED = 1 << 27,    /* an argument or result that its method has in the caller's space */
    CURVE = 1 << 28,          /* an option that is a choice, but may also be a function or a list */
    DIRECTION = 1 << 29,      /* a vector that eases by turning */
    ZERO_IS_ENDLESS = 1 << 30 /* a limit, which 0 lifts */
};

/* A provider property: an object, or a constant. */
typedef struct link {
    vtg_id id;
    vtg_transform constant;
    vtg_type constant_type; /* VTG_NIL if there is no constant */
} link;

/* How each kind is stored: bool, int64_t, float or double, int (a choice), vtg_vec3, vtg_quat,
 * vtg_transform, link, vtg_id (an object or function), and a cell for the rest. */
typedef union storage {
    bool boolean;
    int64_t integer;
    float number;
    double wide;
    int choice;
    vtg_vec3 vec3;
    vtg_quat quat;
    vtg_transform transform;
    link link;
    vtg_id id;
    cell cell;
} storage;

typedef struct field {
    const char *name; /* NULL ends a table */
    vtg_kind kind;
    unsigned flags, roles;
    size_t offset;
    vtg_value initial;
    double min, max;
    uint32_t fewest, most; /* items of a list; with most 0, up to MAX_LIST */
    const char *unit, *doc;
    const char *const *choices;
    vtg_value (*get)(object *self, const frame *f); /* replaces reading the storage */
    void (*wrote)(object *self, const frame *f);    /* runs after a write has been accepted */
    /* For state that is kept in another form while it is in use: makes what a save holds. */
    vtg_result (*pack)(const void *at, heap *h, arena *room, vtg_value *packed);
    bool (*is_relative)(const object *self); /* for a place that is not always in world space */
    /* For an angle with limits: from the goal to `now`, by the way that they allow. */
    float (*angle_from)(object *self, const frame *f, float goal, float now);
    const struct field *entries; /* for data that is a map, or a list of maps: the keys */
    /* Hidden fields only: a nested struct, and an array of `count` items `stride` bytes apart, whose stored
     * indices start at `first`. */
    const struct field *members;
    size_t first, count, stride;
} field;

#define MAX_LIST 65536

/* Table entries. A file defines SELF as its struct. The last argument is the sentence for the reference,
 * and more designated initialisers may follow it. */
#define FIELD(member, of_kind) .name = #member, .kind = VTG_KIND_##of_kind, .offset = offsetof(SELF, member)
#define NUMBER_VALUE(x)                                                                                      \
    { .type = VTG_NUMBER, .number = (x) }
#define TEXT_VALUE(text)                                                                                     \
    { .type = VTG_STRING, .size = sizeof(text) - 1, .string = (text) }
#define NUMBER(member, value, low, high, in, ...)                                                            \
    {                                                                                                        \
        FIELD(member, NUMBER), .initial = NUMBER_VALUE(value), .min = (low), .max = (high), .unit = (in),    \
                               .doc = __VA_ARGS__                                                            \
    }
#define HALF_LIFE(member, value, ...) NUMBER(member, value, 0, MAX_SECONDS, "s", __VA_ARGS__)
#define LENGTH(member, value, ...) NUMBER(member, value, 0, MAX_LENGTH, "m", __VA_ARGS__)
#define INTEGER(member, value, low, high, ...)                                                               \
    {                                                                                                        \
        FIELD(member, INTEGER), .initial = {.type = VTG_INTEGER, .integer = (value)}, .min = (low),          \
                                .max = (high), .doc = __VA_ARGS__                                            \
    }
#define BOOLEAN(member, value, ...)                                                                          \
    { FIELD(member, BOOL), .initial = {.type = VTG_BOOL, .boolean = (value)}, .doc = __VA_ARGS__ }
#define CHOICE(member, text, list, ...)                                                                      \
    { FIELD(member, CHOICE), .initial = TEXT_VALUE(text), .choices = (list), .doc = __VA_ARGS__ }
#define VECTOR(member, x, y, z, in, ...)                                                                     \
    {                                                                                                        \
        FIELD(member, VECTOR), .initial = {.type = VTG_VEC3, .vec3 = {x, y, z}}, .unit = (in),               \
                               .doc = __VA_ARGS__                                                            \
    }
#define POINT(member, ...)                                                                                   \
    { FIELD(member, POINT), .unit = "m", .doc = __VA_ARGS__ }
#define PAIR(member, value, low, high, in, ...)                                                              \
    {                                                                                                        \
        FIELD(member, NUMBERS),                                                                              \
            .fewest = 2, .most = 2, .min = (low), .max = (high), .unit = (in),                               \
            .initial = {.type = VTG_LIST,                                                                    \
                        .size = 2,                                                                           \
                        .items = (const vtg_value[]){NUMBER_VALUE(value), NUMBER_VALUE(value)}},             \
            .doc = __VA_ARGS__                                                                               \
    }
#define PROPERTY(member, of_kind, ...)                                                                       \
    { FIELD(member, of_kind), .doc = __VA_ARGS__ }
#define FOLLOWED(member, text) PROPERTY(member, PROVIDER, text, .flags = VTG_FOLLOWED)
#define COMPUTED(text, of_kind, getter, ...)                                                                 \
    {                                                                                                        \
        .name = (text), .kind = VTG_KIND_##of_kind, .flags = VTG_READ_ONLY | NO_STORAGE, .get = (getter),    \
        .doc = __VA_ARGS__                                                                                   \
    }
/* A second name for part of another field. */
#define ALIAS(text, member, of_kind)                                                                         \
    .name = (text), .kind = VTG_KIND_##of_kind, .offset = offsetof(SELF, member)
#define STATE(member, of_kind)                                                                               \
    { FIELD(member, of_kind) }
#define STATE_WITH(member, of_kind, ...)                                                                     \
    { FIELD(member, of_kind), __VA_ARGS__ }
/* State that goes along with a teleport. */
#define MOTION(member, of_kind) STATE_WITH(member, of_kind, .flags = VTG_MOTION)
/* State whose stored name is not its member's. */
#define STORED_AS(text, member, of_kind)                                                                     \
    { ALIAS(text, member, of_kind) }
/* A key of a list's entries. */
#define ENTRY(text, of_kind) .name = (text), .kind = VTG_KIND_##of_kind
#define ARRAY_OF(member) .count = COUNT(((SELF *)0)->member), .stride = sizeof(((SELF *)0)->member[0])
#define NESTED(member, table)                                                                                \
    { FIELD(member, DATA), .members = (table) }
#define END_FIELDS                                                                                           \
    { .name = NULL }

extern const field vtg_follower_fields[], vtg_shot_fields[], vtg_turn_fields[], vtg_delta_fields[];
extern const char *const vtg_clock_names[];

/* Whether it is stored as a cell. */
static inline bool field_is_cell(const field *d) {
    switch (d->kind) {
    case VTG_KIND_STRING:
    case VTG_KIND_OBJECTS:
    case VTG_KIND_POINTS:
    case VTG_KIND_NUMBERS:
    case VTG_KIND_DATA: return true;
    default: return false;
    }
}

static inline bool field_has_ids(const field *d) {
    switch (d->kind) {
    case VTG_KIND_PROVIDER:
    case VTG_KIND_OBJECT:
    case VTG_KIND_FUNCTION:
    case VTG_KIND_OBJECTS:
    case VTG_KIND_DATA: return true;
    default: return false;
    }
}

size_t field_size(const field *d);
vtg_value field_read(const field *d, const void *at);
/* The value that a field has when nothing has set it. */
vtg_value field_default(const field *d);
void field_reset(const field *d, void *at);
/* Validates a value and gives its stored form. A cell in it is the caller's to release. */
vtg_result field_parse(store *s, const field *d, const vtg_value *v, storage *out);
/* Checks the keys that `d->entries` lists, in each item of a list. Users may keep other keys there. */
vtg_result field_check_entries(store *s, const field *d, const vtg_value *list);
/* Parses a map, or nil, into one item of `out` for each of `keys`. A key that is missing takes its default,
 * and one that is unknown is refused. None may be a cell. Errors begin with `what`. */
vtg_result field_parse_options(store *s, const char *what, const field *keys, const vtg_value *map,
                               storage *out);

/* Visits every stored field of a table, through nested structs and arrays. */
typedef void field_visitor(const field *d, void *at, void *context);
void fields_each(const field *table, void *base, field_visitor *visit, void *context);
/* Visits every id in one field. */
void field_each_id(const field *d, void *at, void (*visit)(vtg_id id, void *context), void *context);
/* Moves a field that holds world positions. */
void field_move(const field *d, void *at, vtg_vec3 delta);
/* Takes a point, vector, rotation or transform through a portal at `from`, which comes out at `to`. */
void field_carry(const field *d, void *at, vtg_vec3 from, vtg_transform to);
/* The value of one of `keys` in an entry, by name or by place. NULL if it has none. */
const vtg_value *entry_value(const vtg_value *entry, const field *keys, size_t index);

#endif
