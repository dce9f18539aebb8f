/* The core's calls into a class that is written in Lua. */
#include "vm.h"

/* Leaves the function and then `self` on the stack. */
static bool push_code(lua_State *L, vtg_id self, const char *name) {
    const char *class_name = vtg_running_class(world_of(L));
    push_private(L, P_CLASSES);
    if (!vtg_exists(world_of(L), self)) return false;
    if (lua_getfield(L, -1, class_name) == LUA_TNIL)
        luaL_error(L, "the script no longer defines the class %s at its top level", class_name);
    if (lua_getfield(L, -1, name) == LUA_TNIL) return false;
    lua_pushvalue(L, -1);
    push_object(L, self);
    return true;
}

enum { CODE = 3, FIRST_RESULT }; /* places on the stack, after push_code and the call */

static void refuse_result(lua_State *L, const char *expected) {
    blame(L, CODE, lua_pushfstring(L, "%s: update must return %s", vtg_running_class(world_of(L)), expected));
}

static void take_pose(lua_State *L, vtg_update *u) {
    tagged *t;
    u->answered = !lua_isnil(L, FIRST_RESULT);
    if (tagged_type(L, FIRST_RESULT, &t) == VTG_OBJECT) {
        lua_getfield(L, FIRST_RESULT, "transform");
        lua_replace(L, FIRST_RESULT);
    }
    if (u->answered && !(test_transform(L, FIRST_RESULT, &u->transform) && pose_is_finite(u->transform)))
        refuse_result(L, "nil or a finite transform, and this one has a NaN or is something else");
}

static float take_number(lua_State *L, int index, float otherwise) {
    float x = lua_isnil(L, index) ? otherwise : (float)lua_tonumber(L, index);
    if (!(lua_isnil(L, index) || lua_type(L, index) == LUA_TNUMBER) || !(fabsf(x) <= 1e9f))
        refuse_result(L, "finite numbers");
    return x;
}

/* Each of these calls the code and `self` that are on the stack. */
static void update_camera(lua_State *L, vtg_update *u) {
    lua_pushnumber(L, u->dt);
    lua_pushboolean(L, u->fresh);
    push_private(L, P_SHOT);
    lua_call(L, 4, 2);
    take_pose(L, u);
    if (lua_isnil(L, FIRST_RESULT + 1)) return;
    u->has_pivot = true;
    if (!test_vec3(L, FIRST_RESULT + 1, &u->pivot) ||
        !pose_is_finite((vtg_transform){u->pivot, {0, 0, 0, 1}}))
        refuse_result(L, "a finite vec3 as its pivot");
}

static void update_modifier(lua_State *L, vtg_update *u) {
    push_transform(L, u->transform);
    lua_pushnumber(L, u->dt);
    lua_pushnumber(L, u->fov);
    lua_pushboolean(L, u->fresh);
    push_private(L, P_SHOT);
    lua_call(L, 6, 2);
    take_pose(L, u);
    u->fov = take_number(L, FIRST_RESULT + 1, u->fov);
}

static void update_control(lua_State *L, vtg_update *u) {
    lua_pushnumber(L, u->dt);
    push_object(L, u->camera);
    lua_pushboolean(L, u->fresh);
    lua_call(L, 4, 3);
    u->answered = !lua_isnil(L, FIRST_RESULT);
    u->pan_x = take_number(L, FIRST_RESULT, 0);
    u->pan_y = take_number(L, FIRST_RESULT + 1, 0);
    u->zoom = take_number(L, FIRST_RESULT + 2, 0);
}

static void update_other(lua_State *L, vtg_update *u, bool gives_pose) {
    lua_pushnumber(L, u->dt);
    lua_pushboolean(L, u->fresh);
    lua_call(L, 3, 1);
    if (gives_pose) take_pose(L, u);
}

static void run_update(lua_State *L, void *data) {
    vtg_update *u = data;
    unsigned role = vtg_roles(world_of(L), u->self);
    u->answered = false;
    if (!push_code(L, u->self, "update")) return;
    if (role & VTG_ROLE_CAMERA)
        update_camera(L, u);
    else if (role & VTG_ROLE_MODIFIER)
        update_modifier(L, u);
    else if (role & VTG_ROLE_CONTROL)
        update_control(L, u);
    else
        update_other(L, u, role & VTG_ROLE_CURSOR);
}

static void run_finish(lua_State *L, void *data) {
    vtg_update *u = data;
    u->answered = false;
    if (!push_code(L, u->self, "on_publish")) return;
    push_transform(L, u->transform);
    lua_pushboolean(L, u->alone);
    push_private(L, P_SHOT);
    lua_call(L, 4, 1);
    take_pose(L, u);
}

/* While the job runs, the script's `shot` stands for this update. */
static vtg_result run_with_shot(const runner *r, job *work, vtg_update *u) {
    vm *v = r->vm;
    vtg_update *outer = v->update;
    v->update = u;
    vtg_result result = vm_run(v, work, u);
    v->update = outer;
    return result;
}

static vtg_result update(void *r, vtg_update *u) { return run_with_shot(r, run_update, u); }

static vtg_result finish(void *r, vtg_update *u) { return run_with_shot(r, run_finish, u); }

typedef struct input_call {
    vtg_id self;
    const vtg_event *event;
    bool *consumed;
} input_call;

static void run_input(lua_State *L, void *data) {
    const input_call *call = data;
    if (!push_code(L, call->self, push_event(L, call->event))) return;
    lua_pushvalue(L, 1);
    lua_call(L, 2, 1);
    *call->consumed = lua_toboolean(L, -1);
}

static vtg_result input(void *r, vtg_id self, const vtg_event *event, bool *consumed) {
    return vm_run(((runner *)r)->vm, run_input, &(input_call){self, event, consumed});
}

typedef struct seek_call {
    vtg_id self;
    double time;
} seek_call;

static void run_seek(lua_State *L, void *data) {
    const seek_call *call = data;
    if (!push_code(L, call->self, "on_seek")) return;
    lua_pushnumber(L, call->time);
    lua_call(L, 2, 0);
}

static vtg_result seek(void *r, vtg_id self, double time) {
    return vm_run(((runner *)r)->vm, run_seek, &(seek_call){self, time});
}

typedef struct match_call {
    vtg_id self;
    vtg_transform pose;
    vtg_vec3 velocity;
    bool *takes_velocity;
} match_call;

static void run_match(lua_State *L, void *data) {
    const match_call *call = data;
    if (!push_code(L, call->self, "on_match")) return;
    push_transform(L, call->pose);
    push_vec3(L, call->velocity);
    lua_call(L, 3, 1);
    *call->takes_velocity = lua_toboolean(L, -1);
}

static vtg_result match(void *r, vtg_id self, vtg_transform pose, vtg_vec3 velocity, bool *takes_velocity) {
    return vm_run(((runner *)r)->vm, run_match, &(match_call){self, pose, velocity, takes_velocity});
}

static bool has_function(lua_State *L, int table, const char *name) {
    bool found = lua_getfield(L, table, name) == LUA_TFUNCTION;
    lua_pop(L, 1);
    return found;
}

void bind_callbacks(lua_State *L, int table, vtg_class *definition) {
    definition->user = vm_of(L)->runner;
    if (!definition->extends || has_function(L, table, "update")) definition->update = update;
    for (callback handler = ON_KEY; handler <= ON_TOUCH; handler++)
        if (has_function(L, table, vtg_lua_callbacks[handler])) definition->input = input;
    if (has_function(L, table, "on_seek")) definition->seek = seek;
    if (has_function(L, table, "on_match")) definition->match = match;
    if (has_function(L, table, "on_publish")) definition->finish = finish;
}
