/* What a scripting layer needs: a place in the frame, objects of its own, and all-or-nothing changes.
 * vantage/lua.h is built on this. A host that only loads Lua scripts does not need it. */
#ifndef VANTAGE_OWNER_H
#define VANTAGE_OWNER_H

#include <vantage/input.h>
#include <vantage/types.h>

/* 0 is the host. */
typedef uint32_t vtg_owner;

/* Every callback is optional. Owners are called in the order they were made. */
typedef struct vtg_personality {
    size_t size;      /* set by vtg_default_personality */
    const char *name; /* tells its objects apart in a save */
    void *user;
    bool (*input)(void *user, const vtg_event *event); /* true consumes the event */
    void (*event)(void *user, const char *name, vtg_value value);
    void (*update)(void *user, double dt, double real_dt);
    void (*late_update)(void *user, double dt);
    /* Its own part of a save. The value must stay valid until the owner's next callback. */
    vtg_result (*save)(void *user, vtg_value *state);
    /* Called first to check the state, and then, if the whole save is good, with `apply` set. */
    vtg_result (*restore)(void *user, vtg_value state, bool apply);
    /* The world is about to be destroyed. */
    void (*end)(void *user);
    /* Where it came from, such as a path. In a save this tells two owners of one name apart. */
    const char *source;
} vtg_personality;

static inline vtg_personality vtg_default_personality(const char *name, void *user) {
    vtg_personality personality = {
        sizeof personality, name, user, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL};
    return personality;
}

VTG_API vtg_owner vtg_owner_create(vtg_world *world, const vtg_personality *personality);
/* Destroys its objects and classes too. */
VTG_API vtg_result vtg_owner_destroy(vtg_world *world, vtg_owner owner);
/* Destroys its objects. */
VTG_API vtg_result vtg_owner_clear(vtg_world *world, vtg_owner owner);
/* Ends a load: destroys what the owner declared before this transaction but not in it, and switches its
 * failed callbacks on again. */
VTG_API vtg_result vtg_owner_prune(vtg_world *world, vtg_owner owner);
/* During a load: the camera that the view goes on with, if pruning takes or has taken the one that it shows.
 * Without this it takes one of the same name, or else one that the load has made. */
VTG_API vtg_result vtg_view_nominate(vtg_world *world, vtg_id view, vtg_id camera);

/* Limits what the owner's calls may hold in the world: objects, meshes, params and messages. 0 is no limit.
 */
VTG_API vtg_result vtg_owner_limit_memory(vtg_world *world, vtg_owner owner, size_t bytes);
/* The bytes that it holds. `refused`, which may be NULL, gets whether it has met the limit since that was
 * set. */
VTG_API size_t vtg_owner_memory(vtg_world *world, vtg_owner owner, bool *refused);

/* Whose the objects and classes made from now on are. Inside a transaction, `module` makes each new
 * object a declaration: it adopts the one that has its name, or its module, class and order, and writes
 * only the settings that differ from last time. The string is borrowed until the next call. */
typedef struct vtg_author {
    vtg_owner owner;
    const char *module;
    bool adopts; /* a name that the owner has already used gives that object, not an error */
} vtg_author;

/* Returns the previous author, to put back. */
VTG_API vtg_author vtg_set_author(vtg_world *world, vtg_author author);

/* Checks a value for a property, and makes it the one that the object's declaration would have to give: a
 * place is taken back through each shift of the origin since its owner was made. All this is in Vantage's own
 * space. The result is valid until the next call on this world. */
VTG_API vtg_result vtg_as_declared(vtg_world *world, vtg_id object, const char *property, vtg_value *value);

/* An owner's unnamed camera, provider or modifier is freed once nothing uses or holds it. */
VTG_API vtg_result vtg_hold(vtg_world *world, vtg_id object);
VTG_API void vtg_release(vtg_world *world, vtg_id object);

/* Transactions do not nest, and the world does not step during one. Rolling back cannot fail. */
VTG_API vtg_result vtg_transaction_begin(vtg_world *world);
VTG_API vtg_result vtg_transaction_commit(vtg_world *world);
VTG_API void vtg_transaction_rollback(vtg_world *world);

#endif
