/* The core's calls into Lua: the personality, timers, and functions in properties. */
#include "vm.h"

const char *const vtg_lua_callbacks[] = {"init",     "update",    "late_update", "on_key",
                                         "on_mouse", "on_axis",   "on_focus",    "on_touch",
                                         "on_event", "on_reload", "fini",        NULL};

static void put_number(lua_State *L, const char *name, float x) {
    lua_pushnumber(L, x);
    lua_setfield(L, -2, name);
}

static callback handler_of(const vtg_event *e) {
    switch (e->type) {
    case VTG_EVENT_KEY: return ON_KEY;
    case VTG_EVENT_AXIS: return ON_AXIS;
    case VTG_EVENT_FOCUS: return ON_FOCUS;
    case VTG_EVENT_TOUCH: return ON_TOUCH;
    default: return ON_MOUSE;
    }
}

static void put_touch(lua_State *L, const vtg_event *e) {
    lua_pushstring(L, e->name);
    lua_setfield(L, -2, "phase");
    lua_pushinteger(L, e->finger);
    lua_setfield(L, -2, "id");
    lua_pushinteger(L, e->fingers);
    lua_setfield(L, -2, "fingers");
    put_number(L, "dx", e->dx);
    put_number(L, "dy", e->dy);
    put_number(L, "pinch", e->value);
}

const char *push_event(lua_State *L, const vtg_event *e) {
    callback handler = handler_of(e);
    lua_createtable(L, 0, 8);
    lua_pushinteger(L, e->device);
    lua_setfield(L, -2, "device");
    push_object(L, e->view);
    lua_setfield(L, -2, "view");
    put_number(L, "x", e->x);
    put_number(L, "y", e->y);
    if (handler == ON_TOUCH) {
        put_touch(L, e);
    } else if (e->name) {
        lua_pushstring(L, e->name);
        lua_setfield(L, -2, handler == ON_KEY ? "key" : "axis");
    }
    if (handler == ON_KEY || handler == ON_FOCUS) {
        lua_pushboolean(L, e->down);
        lua_setfield(L, -2, handler == ON_KEY ? "down" : "has_focus");
    }
    if (handler == ON_AXIS) put_number(L, "value", e->value);
    if (handler == ON_MOUSE) {
        put_number(L, "dx", e->dx);
        put_number(L, "dy", e->dy);
        put_number(L, "wheel", e->value);
    }
    return vtg_lua_callbacks[handler];
}

typedef struct invocation {
    callback which;
    const vtg_event *event;
    const char *name;
    vtg_value value;
    double dt, real_dt;
    bool result;
} invocation;

static int add_callback(lua_State *L) {
    vm_of(L)->absent = 0;
    lua_rawset(L, 1);
    return 0;
}

/* Seeing additions to the table saves entering Lua in every frame to look for callbacks that are not there.
 */
void set_personality(lua_State *L) {
    vm_of(L)->sees_additions = !lua_getmetatable(L, -1);
    if (vm_of(L)->sees_additions) {
        lua_newtable(L);
        add_functions(L, (luaL_Reg[]){{"__newindex", add_callback}, {NULL, NULL}});
    }
    lua_setmetatable(L, -2);
    lua_rawseti(L, lua_upvalueindex(UP_PRIVATE), P_PERSONALITY);
}

static void invoke(lua_State *L, void *data) {
    invocation *call = data;
    push_private(L, P_PERSONALITY);
    if (lua_getfield(L, 1, vtg_lua_callbacks[call->which]) == LUA_TNIL) {
        vm_of(L)->absent |= (unsigned)vm_of(L)->sees_additions << call->which;
        return;
    }
    if (call->event) push_event(L, call->event);
    if (call->which == UPDATE || call->which == LATE_UPDATE) lua_pushnumber(L, call->dt);
    if (call->which == UPDATE) lua_pushnumber(L, call->real_dt);
    if (call->which == ON_EVENT) {
        lua_pushstring(L, call->name);
        push_value(L, call->value);
    }
    lua_call(L, lua_gettop(L) - 2, 1);
    call->result = lua_toboolean(L, -1);
}

void call_personality(lua_State *L, void *which) { invoke(L, &(invocation){.which = *(callback *)which}); }

static bool dispatch(runner *r, invocation call) {
    vm *v = r->vm;
    if (!r->script || !v || (v->switched_off | v->absent) >> call.which & 1) return false;
    if (vm_run(v, invoke, &call) != VTG_OK) v->switched_off |= 1u << call.which;
    return call.result;
}

typedef struct timer_run {
    const char *step;
    bool more, begun;
} timer_run;

static void run_timers(lua_State *L, void *data) {
    timer_run *run = data;
    push_library(L, run->step);
    run->begun = true;
    lua_call(L, 0, 1);
    run->more = lua_toboolean(L, -1);
}

/* Each timer is a call of its own, so that one which faults takes no other with it. */
static void update(void *user, double dt, double real_dt) {
    runner *r = user;
    dispatch(r, (invocation){UPDATE, .dt = dt, .real_dt = real_dt});
    if (!r->vm || !r->vm->has_timers) return;
    timer_run run = {"_gather_timers", false, false};
    if (vm_run(r->vm, run_timers, &run) != VTG_OK) r->vm->has_timers = false;
    for (int faults = 0; run.more && faults < 16;) {
        run = (timer_run){"_run_timer", true, false};
        faults += vm_run(r->vm, run_timers, &run) != VTG_OK;
        run.more &= run.begun;
    }
}

static void late_update(void *r, double dt) { dispatch(r, (invocation){LATE_UPDATE, .dt = dt}); }

static bool input(void *r, const vtg_event *e) {
    return dispatch(r, (invocation){handler_of(e), .event = e});
}

static void event(void *r, const char *name, vtg_value value) {
    dispatch(r, (invocation){ON_EVENT, .name = name, .value = value});
}

vtg_personality personality_of(runner *r, const char *name) {
    vtg_personality p = vtg_default_personality(name, r);
    p.input = input;
    p.event = event;
    p.update = update;
    p.late_update = late_update;
    return p;
}

typedef struct function_call {
    vtg_id id;
    vtg_value argument, *result;
} function_call;

/* A function that the last load did not bind again gives nothing, so a provider holds its pose. */
static void run_function(lua_State *L, void *data) {
    const function_call *call = data;
    vtg_transform pose;
    tagged *t;
    push_private(L, P_FUNCTIONS);
    if (lua_rawgeti(L, 1, (lua_Integer)call->id) == LUA_TNIL) return;
    lua_pushvalue(L, 2);
    bool is_question = call->argument.type == VTG_LIST; /* which takes no argument */
    if (!is_question) push_value(L, call->argument);
    lua_call(L, is_question ? 0 : 1, 1);
    if (call->argument.type != VTG_NIL) {
        bool is_number = lua_type(L, -1) == LUA_TNUMBER;
        *call->result = is_number ? vtg_number(lua_tonumber(L, -1)) : vtg_bool(lua_toboolean(L, -1));
        return;
    }
    if (lua_isnil(L, -1)) return;
    if (tagged_type(L, -1, &t) == VTG_OBJECT) lua_getfield(L, -1, "transform");
    if (!test_transform(L, lua_gettop(L), &pose) || !pose_is_finite(pose))
        blame(L, 2, "a provider function must return a finite vec3 or transform");
    *call->result = vtg_transform_value(pose);
}

static vtg_result function_callback(void *user, vtg_id id, vtg_value argument, vtg_value *result) {
    const runner *r = user;
    return r->vm ? vm_run(r->vm, run_function, &(function_call){id, argument, result}) : VTG_OK;
}

bool pose_is_finite(vtg_transform t) {
    vtg_quat q = t.rotation;
    return fabsf(t.position.x) <= 1e9f && fabsf(t.position.y) <= 1e9f && fabsf(t.position.z) <= 1e9f &&
           isfinite(q.x + q.y + q.z + q.w);
}

void blame(lua_State *L, int function, const char *message) {
    lua_Debug about;
    lua_pushvalue(L, function);
    lua_getinfo(L, ">S", &about);
    lua_pushfstring(L, "%s:%d: %s", about.source[0] == '@' ? about.source + 1 : about.short_src,
                    about.linedefined, message);
    lua_error(L);
}

static void forget_dead_functions(lua_State *L, vm *v) {
    v->functions = 0;
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (vtg_exists(v->runner->world, (vtg_id)lua_tointeger(L, -2)))
            v->functions++;
        else {
            lua_pushvalue(L, -2);
            lua_pushnil(L);
            lua_rawset(L, -5);
        }
    }
    v->function_limit = 2 * v->functions + 64;
}

vtg_id function_object(lua_State *L, int index) {
    vm *v = vm_of(L);
    vtg_world *world = world_of(L);
    index = lua_absindex(L, index);
    vtg_author previous = vm_author(v);
    vtg_id id = vtg_function(world, function_callback, v->runner);
    vtg_set_author(world, previous);
    check(L, id ? VTG_OK : VTG_ERROR_ID);
    push_private(L, P_FUNCTIONS);
    if (++v->functions > v->function_limit) forget_dead_functions(L, v);
    lua_pushvalue(L, index);
    lua_rawseti(L, -2, (lua_Integer)id);
    lua_pop(L, 1);
    return id;
}
