/* Views, and the functions that are short for the default one's. */
#include "vm.h"

static int set_cursor(lua_State *L) {
    check_object(L, 1);
    lua_settop(L, 2);
    lua_setfield(L, 1, "cursor");
    return 0;
}

static int project(lua_State *L) {
    vtg_vec3 screen;
    check(L, vtg_view_project(world_of(L), check_object(L, 1), check_vec3(L, 2), &screen));
    lua_pushnumber(L, screen.x);
    lua_pushnumber(L, screen.y);
    lua_pushnumber(L, screen.z);
    return 3;
}

static int ray(lua_State *L) {
    vtg_vec3 origin, direction;
    check(L, vtg_view_ray(world_of(L), check_object(L, 1), check_float(L, 2), check_float(L, 3), &origin,
                          &direction));
    return push_vec3(L, origin) + push_vec3(L, direction);
}

static int matrices(lua_State *L) {
    float m[2][16];
    check(L, vtg_view_matrix(world_of(L), check_object(L, 1), m[0]));
    check(L, vtg_view_projection(world_of(L), check_object(L, 1), m[1]));
    for (int which = 0; which < 2; which++) {
        lua_createtable(L, 16, 0);
        for (int i = 0; i < 16; i++) {
            lua_pushnumber(L, m[which][i]);
            lua_rawseti(L, -2, i + 1);
        }
    }
    return 2;
}

static int interests(lua_State *L) {
    vtg_value targets;
    check(L, vtg_view_interests(world_of(L), check_object(L, 1), &targets));
    return push_value(L, targets);
}

static int pack(lua_State *L) {
    uint8_t packet[VTG_POSE_PACKET_SIZE];
    check(L, vtg_view_pack(world_of(L), check_object(L, 1), packet));
    lua_pushlstring(L, (char *)packet, sizeof packet);
    return 1;
}

static int pack_state(lua_State *L) {
    vtg_blob packet;
    check(L, vtg_view_pack_state(world_of(L), check_object(L, 1), &packet));
    lua_pushlstring(L, packet.data, packet.size);
    return 1;
}

static int unpack_state(lua_State *L) {
    size_t size;
    const char *packet = luaL_checklstring(L, 2, &size);
    return push_outcome(L, vtg_view_unpack_state(world_of(L), check_object(L, 1), packet, size));
}

static int default_view(lua_State *L) { return push_object(L, vtg_default_view(world_of(L))); }

static int default_field(lua_State *L, const char *name) {
    default_view(L);
    lua_getfield(L, -1, name);
    return 1;
}

static int default_method(lua_State *L, lua_CFunction method) {
    default_view(L);
    lua_insert(L, 1);
    return method(L);
}

static int camera(lua_State *L) {
    return lua_gettop(L) ? default_method(L, activate_camera) : default_field(L, "camera");
}

static int cursor(lua_State *L) { return default_field(L, "cursor"); }

static int pin_cursor(lua_State *L) { return default_method(L, set_cursor); }

static int direction_cursor(lua_State *L) { return default_field(L, "direction_cursor"); }

static int mouse_cursor(lua_State *L) { return default_field(L, "mouse_cursor"); }

void open_views(lua_State *L) {
    add_functions(L, (luaL_Reg[]){{"view", default_view},
                                  {"camera", camera},
                                  {"cursor", cursor},
                                  {"set_cursor", pin_cursor},
                                  {"direction_cursor", direction_cursor},
                                  {"mouse_cursor", mouse_cursor},
                                  {NULL, NULL}});
    add_methods(L, (luaL_Reg[]){{"set_cursor", set_cursor},

                                {"project", project},
                                {"ray", ray},
                                {"matrices", matrices},
                                {"interests", interests},
                                {"pack", pack},
                                {"pack_state", pack_state},
                                {"unpack_state", unpack_state},
                                {NULL, NULL}});
    push_constructor(L, "Impulse");
    lua_setfield(L, -2, "impulse");
}
