/* libFuzzer on the rewriter. The input is a script. Whatever is rewritten in one that loads must still
 * compile, and a string that is written into it must stay a string. */
#include <lauxlib.h>
#include <stdlib.h>
#include <string.h>
#include <vantage/lua.h>
#include <vantage/vantage.h>

enum { MOST_OBJECTS = 24, MOST_PROPERTIES = 12 };

static bool read_nothing(void *user, const char *path, vtg_blob *text) { return false; }

static void check_compiles(vtg_blob text) {
    const char *at = text.data;
    size_t skipped = text.size >= 3 && !memcmp(at, "\xef\xbb\xbf", 3) ? 3 : 0;
    if (at[skipped] == '#')
        while (skipped < text.size && at[skipped] != '\n') skipped++;
    lua_State *L = luaL_newstate();
    if (luaL_loadbufferx(L, at + skipped, text.size - skipped, "=rewritten", "t") != LUA_OK) abort();
    lua_close(L);
}

static vtg_value another_value(vtg_world *world, vtg_id object, const vtg_property *p, vtg_blob input) {
    vtg_value value = vtg_nil();
    if (p->kind == VTG_KIND_STRING || p->kind == VTG_KIND_DATA) return vtg_bytes(input.data, input.size % 97);
    vtg_get(world, object, p->name, &value);
    if (value.type == VTG_NUMBER) value.number = value.number * 0.9 + 0.001;
    if (value.type == VTG_BOOL) value.boolean = !value.boolean;
    if (value.type == VTG_VEC3) value.vec3.y -= 0.25f;
    return value.type == VTG_LIST ? p->initial : value;
}

static void rewrite_object(vtg_world *world, vtg_script *script, vtg_id object, vtg_blob input) {
    vtg_property p;
    vtg_blob text;
    for (size_t i = 0; i < MOST_PROPERTIES && vtg_property_at(world, vtg_class_of(world, object), i, &p);
         i++) {
        vtg_setting setting = {p.name, another_value(world, object, &p, input)};
        if (vtg_script_rewrite(script, object, &setting, 1, &text, NULL) == VTG_OK) check_compiles(text);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    vtg_script_options options = vtg_default_script_options();
    options.read = read_nothing;
    options.load_seconds = 0.1;
    options.memory = options.world_memory = (size_t)8 << 20;
    vtg_world *world = vtg_world_create(NULL);
    vtg_script *script =
        size ? vtg_script_load_text(world, "fuzzed.lua", (const char *)data, size, &options) : NULL;
    vtg_id object = 0;
    for (int i = 0; script && i < MOST_OBJECTS && (object = vtg_next_object(world, object)); i++)
        rewrite_object(world, script, object, (vtg_blob){data, size});
    vtg_world_destroy(world);
    return 0;
}
