/* The public calls on saves. */
#include "storage/journal.h"
#include "storage/save.h"

vtg_result vtg_world_save(vtg_world *world, vtg_blob *save) {
    TRY(world_is_idle(world, "save"));
    if (!save) return REFUSE(world, "save is NULL");
    TRY(save_write(world->core));
    *save = (vtg_blob){world->core->blob.data, world->core->blob.size};
    return VTG_OK;
}

vtg_result vtg_world_restore(vtg_world *world, const void *save, size_t size) {
    TRY(world_is_idle(world, "restore a save"));
    TRY(save_restore(world->core, save, size, true));
    JOURNAL(world, OP_RESTORE, vtg_bytes(save, size));
    return VTG_OK;
}
