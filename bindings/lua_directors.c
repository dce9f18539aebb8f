/* The methods that change what a view shows: blends, loans and Sequences. A reload's top level leaves all
 * that as it is. */
#include "vm.h"

enum { CURVE_SAMPLES = 257 };

static const char *blend_text(lua_State *L, int table, const char *name, const char *otherwise) {
    int type = lua_getfield(L, table, name);
    if (type != LUA_TNIL && type != LUA_TSTRING)
        luaL_error(L, "blend.%s: expected a string, got a %s", name, luaL_typename(L, -1));
    return type == LUA_TNIL ? otherwise : lua_tostring(L, -1);
}

static double blend_number(lua_State *L, int table, const char *name, double otherwise) {
    int type = lua_getfield(L, table, name);
    if (type != LUA_TNIL && type != LUA_TNUMBER)
        luaL_error(L, "blend.%s: expected a number, got a %s", name, luaL_typename(L, -1));
    return type == LUA_TNIL ? otherwise : lua_tonumber(L, -1);
}

/* A curve is sampled now, so that the blend can outlive this VM. */
static void sample_curve(lua_State *L, int curve, float *samples) {
    for (int i = 0; i < CURVE_SAMPLES; i++) {
        lua_pushvalue(L, curve);
        lua_pushnumber(L, (double)i / (CURVE_SAMPLES - 1));
        lua_call(L, 1, 1);
        if (lua_type(L, -1) != LUA_TNUMBER)
            luaL_error(L, "blend.curve: expected it to return a number, got a %s", luaL_typename(L, -1));
        samples[i] = (float)lua_tonumber(L, -1);
        lua_pop(L, 1);
    }
}

static vtg_blend check_blend(lua_State *L, int index, float *samples) {
    static const char *const known[] = {"duration", "curve",     "freeze",         "path", "clock",
                                        "aim",      "max_speed", "max_turn_speed", NULL};
    vtg_blend blend = vtg_default_blend();
    if (!lua_istable(L, index)) {
        blend.duration = luaL_optnumber(L, index, 0);
        return blend;
    }
    check_keys(L, index, "blend: the field", known);
    blend.duration = blend_number(L, index, "duration", blend.duration);
    blend.max_speed = (float)blend_number(L, index, "max_speed", 0);
    blend.max_turn_speed = (float)blend_number(L, index, "max_turn_speed", 0);
    blend.aim = blend_text(L, index, "aim", blend.aim);
    if (lua_getfield(L, index, "curve") == LUA_TFUNCTION || lua_isuserdata(L, -1)) {
        sample_curve(L, lua_gettop(L), samples);
        blend.samples = samples;
        blend.sample_count = CURVE_SAMPLES;
    } else {
        blend.curve = blend_text(L, index, "curve", blend.curve);
    }
    blend.path = blend_text(L, index, "path", blend.path);
    lua_getfield(L, index, "freeze");
    blend.freeze = lua_toboolean(L, -1);
    lua_getfield(L, index, "clock");
    blend.clock = check_clock(L, -1);
    return blend;
}

int activate_camera(lua_State *L) {
    float samples[CURVE_SAMPLES];
    lua_settop(L, 3);
    vtg_id view = check_object(L, 1);
    vtg_id camera = check_provider(L, 2);
    vtg_blend blend = check_blend(L, 3, samples);
    if (vm_of(L)->reloading)
        check(L, vtg_view_nominate(world_of(L), view, camera));
    else
        check(L, vtg_view_activate(world_of(L), view, camera, &blend));
    return 0;
}

static int clear_camera(lua_State *L) {
    lua_settop(L, 2);
    lua_pushnil(L);
    lua_insert(L, 2);
    return activate_camera(L);
}

static int finish_blend(lua_State *L) {
    if (!vm_of(L)->reloading) check(L, vtg_view_finish_blend(world_of(L), check_object(L, 1)));
    return 0;
}

static int direct(lua_State *L) {
    float samples[CURVE_SAMPLES];
    lua_settop(L, 4);
    vtg_id view = check_object(L, 1);
    vtg_id director = check_object(L, 2);
    vtg_id camera = check_provider(L, 3);
    vtg_blend blend = check_blend(L, 4, samples);
    if (!vm_of(L)->reloading) check(L, vtg_view_direct(world_of(L), view, director, camera, &blend));
    return 0;
}

static int borrow(lua_State *L) {
    if (!vm_of(L)->reloading) check(L, vtg_view_borrow(world_of(L), check_object(L, 1), check_object(L, 2)));
    return 0;
}

static int give_back(lua_State *L) {
    float samples[CURVE_SAMPLES];
    lua_settop(L, 3);
    vtg_id view = check_object(L, 1);
    vtg_id borrower = check_object(L, 2);
    vtg_blend blend = check_blend(L, 3, samples);
    if (!vm_of(L)->reloading) check(L, vtg_view_give_back(world_of(L), view, borrower, &blend));
    return 0;
}

static int play(lua_State *L) {
    double from = lua_toboolean(L, 2) ? luaL_checknumber(L, 2) : 0;
    if (!vm_of(L)->reloading) check(L, vtg_sequence_play(world_of(L), check_object(L, 1), from));
    return 0;
}

static int skip(lua_State *L) {
    check(L, vtg_sequence_skip(world_of(L), check_object(L, 1)));
    return 0;
}

static int duration(lua_State *L) {
    double seconds = 0;
    check(L, vtg_sequence_duration(world_of(L), check_object(L, 1), &seconds));
    lua_pushnumber(L, seconds);
    return 1;
}

void open_directors(lua_State *L) {
    add_methods(L, (luaL_Reg[]){{"activate", activate_camera},
                                {"clear_camera", clear_camera},
                                {"finish_blend", finish_blend},
                                {"direct", direct},
                                {"borrow", borrow},
                                {"give_back", give_back},
                                {"play", play},
                                {"skip", skip},
                                {"duration", duration},
                                {NULL, NULL}});
}
