/* Packets, saves and recordings. Each is versioned, checksummed and independent of byte order. Bytes that
 * are cut, damaged or from a newer release are refused and change nothing. */
#ifndef VANTAGE_STORAGE_H
#define VANTAGE_STORAGE_H

#include <vantage/types.h>

#define VTG_POSE_PACKET_SIZE 24

/* Bytes that the world owns, valid until it next packs a state or saves. */
typedef struct vtg_blob {
    const void *data;
    size_t size;
} vtg_blob;

/* The view's steady pose and field of view, for a RemoteCamera. */
VTG_API vtg_result vtg_view_pack(vtg_world *world, vtg_id view, uint8_t packet[VTG_POSE_PACKET_SIZE]);
VTG_API vtg_result vtg_remote_receive(vtg_world *world, vtg_id remote, const void *packet, size_t size);

/* The active camera itself, with all that it uses. Targets go by name. */
VTG_API vtg_result vtg_view_pack_state(vtg_world *world, vtg_id view, vtg_blob *packet);
VTG_API vtg_result vtg_view_unpack_state(vtg_world *world, vtg_id view, const void *packet, size_t size);

/* Clocks, params, every object but colliders, and each script's vt.state.  Load the scripts before
 * restoring. They may have been patched since; docs/c-api.md says what is kept. */
VTG_API vtg_result vtg_world_save(vtg_world *world, vtg_blob *save);
VTG_API vtg_result vtg_world_restore(vtg_world *world, const void *save, size_t size);

/* Returns false on failure. */
typedef bool vtg_write_callback(void *user, const void *bytes, size_t size);
/* Returns the bytes read: fewer than `size` only at the end. */
typedef size_t vtg_read_callback(void *user, void *bytes, size_t size);

/* Records what the host does to the world, with one write per step.  If the host has already done more than
 * place targets and set params, the recording starts with a save, and fails if that does. `notes` is any
 * value, for whoever plays it: the level's name, say. */
VTG_API vtg_result vtg_record_start(vtg_world *world, vtg_write_callback *write, void *user, vtg_value notes);
/* Fails if any frame could not be written. */
VTG_API vtg_result vtg_record_stop(vtg_world *world);

typedef struct vtg_replay vtg_replay;

typedef enum vtg_replay_status {
    VTG_REPLAY_SAME,      /* a frame was played, and the views show what was recorded: exactly, or on another
                             platform to 1 mm */
    VTG_REPLAY_DIFFERENT, /* a frame was played, and they do not */
    VTG_REPLAY_END,
    VTG_REPLAY_CUT, /* the rest is missing or damaged; see vtg_last_error */
    VTG_REPLAY_FAILED
} vtg_replay_status;

/* Reads the header and gives the world the recorded seed. Load colliders and scripts next. The caller
 * closes the replay, before destroying the world. */
VTG_API vtg_replay *vtg_replay_open(vtg_world *world, vtg_read_callback *read, void *user);
/* Valid until the replay is closed. */
VTG_API vtg_value vtg_replay_notes(const vtg_replay *replay);
/* Does what the host did for one frame, and steps the world. */
VTG_API vtg_replay_status vtg_replay_step(vtg_replay *replay);
VTG_API void vtg_replay_close(vtg_replay *replay);

#endif
