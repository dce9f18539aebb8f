/* A Lua interpreter that is built with the module's flags, so that sanitizers see the Lua tests too. */
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>

int luaopen_vantage(lua_State *L);

int main(int count, char **arguments) {
    lua_State *L = luaL_newstate();
    luaL_openlibs(L);
#ifdef WITH_MODULE
    luaL_requiref(L, "vantage", luaopen_vantage, 0);
    lua_pop(L, 1);
#endif
    int status = count > 1 ? luaL_loadfile(L, arguments[1]) : LUA_ERRFILE;
    for (int i = 2; status == LUA_OK && i < count; i++) lua_pushstring(L, arguments[i]);
    if (status == LUA_OK) status = lua_pcall(L, count - 2, 0, 0);
    if (status != LUA_OK) fprintf(stderr, "%s\n", count > 1 ? lua_tostring(L, -1) : "usage: runner FILE...");
    lua_close(L);
    return status != LUA_OK;
}
