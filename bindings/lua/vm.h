/* One Lua state's hold on one world, and what the binding files share. */
#ifndef VTG_BINDINGS_VM_H
#define VTG_BINDINGS_VM_H

#include "binding_names.h"
#include <lauxlib.h>
#include <lua.h>
#include <string.h>
#include <vantage/lua.h>
#include <vantage/vantage.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))

/* What the core's callbacks point at. It outlives a reload, so the core never points into a closed VM. */
typedef struct runner {
    vtg_world *world; /* the native handle; NULL once the world has ended */
    vtg_owner owner;
    struct vm *vm;
    vtg_script *script; /* NULL when Lua is the host */
    bool faulted;
    char fault[1024];
} runner;

typedef struct vm {
    runner *runner;
    lua_State *lua;
    const char *module;               /* whose top level is running, or NULL */
    bool reloading;                   /* and it has run before */
    bool loading;                     /* the top level or `init` is running */
    bool has_timers, uses_timers;     /* some wait now; some ever have */
    unsigned switched_off, libraries; /* bits: callbacks that faulted, and parts of lua/ that are loaded */
    unsigned absent;                  /* bits: callbacks that the personality is known not to have */
    bool sees_additions;
    size_t functions, function_limit;
    vtg_update *update;    /* of the class whose code is running, or NULL */
    struct limits *limits; /* NULL when Lua is the host */
} vm;

/* Every C closure of the API has these upvalues. */
enum {
    UP_VM = 1,
    UP_VEC3,
    UP_QUAT,
    UP_TRANSFORM,
    UP_OBJECT,
    UP_OBJECTS,
    UP_KEYS,
    UP_PRIVATE,
    UPVALUE_COUNT = UP_PRIVATE
};

/* The slots of the private table. */
enum {
    P_MODULE = 1,
    P_METHODS,
    P_FUNCTIONS,
    P_CLASSES,
    P_PERSONALITY,
    P_LIBRARY,
    P_PROPERTY,
    P_ORIGINS,
    P_TRAMPOLINE,
    P_SHOT,
    P_KEPT,
    P_HOMES,
    P_SEEDED
};

static inline vm *vm_of(lua_State *L) { return lua_touserdata(L, lua_upvalueindex(UP_VM)); }

static inline int push_private(lua_State *L, int slot) {
    return lua_rawgeti(L, lua_upvalueindex(UP_PRIVATE), slot);
}

static inline vtg_world *world_of(lua_State *L) {
    vtg_world *world = vm_of(L)->runner->world;
    if (!world) luaL_error(L, "the world has ended");
    return world;
}

/* Raises the core's last error. */
static inline void check(lua_State *L, vtg_result result) {
    if (result != VTG_OK) luaL_error(L, "%s", vtg_last_error(vm_of(L)->runner->world));
}

/* vm.c */
/* Pushes the module table of the vm userdata that is on top, in its place. It may raise. */
void vm_open(lua_State *L);
void add_functions(lua_State *L, const luaL_Reg *functions);
/* The name is its last upvalue. */
void push_named_closure(lua_State *L, lua_CFunction function, const char *name);
typedef void job(lua_State *L, void *data);
/* The only way from C into Lua. A failure's text is in vtg_last_error; `vm_run` also reports it as a fault.
 */
vtg_result vm_try(vm *v, job *work, void *data);
vtg_result vm_run(vm *v, job *work, void *data);
/* The message handler: it adds a place and a traceback. */
int describe_error(lua_State *L);
void report_fault(runner *r, const char *text);
/* Makes this VM the author, and returns the previous one. */
vtg_author vm_author(const vm *v);
/* Raises "WHAT 'name' is unknown", with the nearest of a NULL-ended list. */
int refuse_name(lua_State *L, const char *what, const char *name, const char *const *known);
/* The name's place in the list, or that refusal. */
unsigned index_in(lua_State *L, const char *what, const char *name, const char *const *known);
/* Raises unless every key of the table is in the list. */
void check_keys(lua_State *L, int table, const char *what, const char *const *known);

/* lua_values.c: userdata are told apart by a tag, which is quicker than asking for the metatable */
typedef struct tagged {
    const char *tag;

    union {
        vtg_vec3 vec3;
        vtg_quat quat;
        vtg_transform transform;

        struct {
            vtg_id id;
            vm *vm;
        } object;
    };
} tagged;

extern const char vtg_lua_tags[VTG_OBJECT + 1];

/* VTG_NIL unless it is one of ours. */
static inline vtg_type tagged_type(lua_State *L, int index, tagged **out) {
    *out = lua_touserdata(L, index);
    if (!*out || lua_rawlen(L, index) < sizeof(char *)) return VTG_NIL;
    uintptr_t type = (uintptr_t)(*out)->tag - (uintptr_t)vtg_lua_tags;
    return type <= VTG_OBJECT ? (vtg_type)type : VTG_NIL;
}

int push_vec3(lua_State *L, vtg_vec3 v);
int push_quat(lua_State *L, vtg_quat q);
int push_transform(lua_State *L, vtg_transform t);
bool test_vec3(lua_State *L, int index, vtg_vec3 *v);
/* A vec3 serves as a transform with no rotation. */
bool test_transform(lua_State *L, int index, vtg_transform *t);
vtg_vec3 check_vec3(lua_State *L, int index);
vtg_quat check_quat(lua_State *L, int index);

static inline float check_float(lua_State *L, int index) { return (float)luaL_checknumber(L, index); }

/* marshal.c */
/* What a value borrows is kept alive by a table that this leaves on the stack, if it needs one. */
vtg_value to_value(lua_State *L, int index);
/* The same, but VTG_NIL with false for a table, a function or anything else that is not simple. */
bool to_simple_value(lua_State *L, int index, vtg_value *value);
int push_value(lua_State *L, vtg_value value);
/* A table's string keys and values, in order of name. */
vtg_setting *to_settings(lua_State *L, int index, const char *what, size_t *count);
/* Sorts pairs of values by their first, so that nothing depends on the order of `pairs`. */
void sort_pairs(vtg_value *pairs, size_t count);

/* lua_objects.c */
int push_object(lua_State *L, vtg_id id);
/* For a call that returns a new object or fails. */
int push_made(lua_State *L, vtg_id id, vtg_author previous);
vtg_id check_object(lua_State *L, int index);
/* Also takes a function or a constant, and makes an object of it. Nil gives 0. */
vtg_id check_provider(lua_State *L, int index);
/* Returns the name at this index. It must be a string. */
const char *remember_key(lua_State *L, int index);
void push_constructor(lua_State *L, const char *class_name);
/* Pushes the `extends` of a definition, with a constructor as the name of its class. */
void push_parent_name(lua_State *L, int definition);

/* callbacks.c */
vtg_id function_object(lua_State *L, int index);
bool pose_is_finite(vtg_transform t);
/* Raises an error at the line where this function is defined: for a bad result, which has no line. */
void blame(lua_State *L, int function, const char *message);
/* Pushes the event and returns the name of its handler. */
const char *push_event(lua_State *L, const vtg_event *event);
vtg_personality personality_of(runner *r, const char *name);

typedef enum callback {
    INIT,
    UPDATE,
    LATE_UPDATE,
    ON_KEY,
    ON_MOUSE,
    ON_AXIS,
    ON_FOCUS,
    ON_TOUCH,
    ON_EVENT,
    ON_RELOAD,
    FINI
} callback;

extern const char *const vtg_lua_callbacks[];
/* Pops its table. */
void set_personality(lua_State *L);
/* For a callback that takes no argument. It is a job, with the callback's address as its data. */
void call_personality(lua_State *L, void *which);

/* lua_methods.c */
enum { MAX_EXTENSIONS = 16 };

/* On the object at index 1, with the arguments that follow it. */
int call_method(lua_State *L, const char *name);
/* The one whose name is at index 2. False if there is none. */
bool push_method(lua_State *L, const char *class_name);

/* lua_updates.c: points a definition's callbacks at those of the table at this index */
void bind_callbacks(lua_State *L, int table, vtg_class *definition);

/* lua_classes.c: the names of vtg_kind's values, and of the role bits */
extern const char *const vtg_lua_kinds[], *const vtg_lua_roles[];

/* library.c */
/* Pushes an export of the part of the API that is written in Lua, loading it first. False if there is none.
 */
bool push_library(lua_State *L, const char *name);

void add_library_names(lua_State *L, int set);

/* Each adds to the module table, which is on top. */
void open_values(lua_State *L);
void open_objects(lua_State *L);
void open_classes(lua_State *L);
void open_world(lua_State *L);
void open_input(lua_State *L);
void open_views(lua_State *L);
void open_listing(lua_State *L);
void open_shot(lua_State *L);
void open_draw(lua_State *L);
void open_collision(lua_State *L);
void push_weak_table(lua_State *L, const char *mode);
/* Like `next`, which a script may have replaced. */
int next_field(lua_State *L);
vtg_clock check_clock(lua_State *L, int index);
/* true, or nil and the core's last error. */
int push_outcome(lua_State *L, vtg_result result);

#endif
