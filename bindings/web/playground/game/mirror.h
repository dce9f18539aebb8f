/* All that the game and its autopilot tell one world is also told to a twin, which so sees the same play. */
#ifndef VANTAGE_PLAYGROUND_MIRROR_H
#define VANTAGE_PLAYGROUND_MIRROR_H

#include "base/support.h"

extern vtg_world *twin;

vtg_result mirror_push_key(vtg_world *world, const char *key, bool down, int device);
vtg_result mirror_push_axis(vtg_world *world, const char *axis, float value, int device);
vtg_result mirror_push_mouse(vtg_world *world, float dx, float dy, float x, float y, int device);
vtg_result mirror_push_look(vtg_world *world, float yaw, float pitch, int device);
vtg_result mirror_target_set(vtg_world *world, vtg_id target, vtg_transform transform);
vtg_result mirror_target_teleport(vtg_world *world, vtg_id target, vtg_vec3 position);
vtg_result mirror_emit(vtg_world *world, const char *name, vtg_value value);
vtg_result mirror_param_set(vtg_world *world, const char *name, vtg_value value);

/* The game's files are compiled with this header first. */
#ifdef MIRRORED
#define vtg_push_key mirror_push_key
#define vtg_push_axis mirror_push_axis
#define vtg_push_mouse mirror_push_mouse
#define vtg_push_look mirror_push_look
#define vtg_target_set mirror_target_set
#define vtg_target_teleport mirror_target_teleport
#define vtg_emit mirror_emit
#define vtg_param_set mirror_param_set
#endif

#endif
