/* The API in a Lua state that is not ours. */
#ifndef VTG_BINDINGS_HOST_H
#define VTG_BINDINGS_HOST_H

#include "script.h"

typedef struct hosted {
    vm vm;
    runner runner;
    bool owns_world;
} hosted;

/* Pushes a vm userdata that has no world yet. Once attached, its finaliser lets go of the world. */
hosted *hosted_new(lua_State *L);
bool hosted_attach(hosted *h, vtg_world *world);

#endif
