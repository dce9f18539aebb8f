#include "world/classes.h"

#include "camera/orbit_camera.h"
#include "camera/remote_camera.h"
#include "camera/replay_camera.h"
#include "camera2d/camera2d.h"
#include "director/director.h"
#include "director/history.h"
#include "director/sequence.h"
#include "modifier/modifier.h"
#include "object/names.h"
#include "object/param.h"
#include "provider/function.h"
#include "provider/group.h"
#include "provider/path.h"
#include "provider/target.h"
#include "provider/volume.h"
#include "view/impulse.h"
#include "world/ease.h"
#include "world/value_layer.h"

/* In the order of the reference page. Internal classes come last. */
static const class *const built_in[] = {
    &vtg_object_class,
    &vtg_provider_class,
    &vtg_view_class,
    &vtg_direction_cursor_class,
    &vtg_mouse_cursor_class,
    &vtg_camera_class,
    &vtg_cursor_camera_class,
    &vtg_follow_camera_class,
    &vtg_flexi_cam_class,
    &vtg_fixed_camera_class,
    &vtg_free_camera_class,
    &vtg_orbit_camera_class,
    &vtg_tracking_camera_class,
    &vtg_third_person_camera_class,
    &vtg_chase_camera_class,
    &vtg_path_camera_class,
    &vtg_two_shot_camera_class,
    &vtg_shot_camera_class,
    &vtg_animated_camera_class,
    &vtg_remote_camera_class,
    &vtg_mix_class,
    &vtg_camera2d_class,
    &vtg_control_class,
    &vtg_drag_controls_class,
    &vtg_key_controls_class,
    &vtg_edge_controls_class,
    &vtg_follow_controls_class,
    &vtg_modifier_class,
    &vtg_compose_class,
    &vtg_frame_group_class,
    &vtg_confine_class,
    &vtg_noise_class,
    &vtg_split_class,
    &vtg_target_class,
    &vtg_offset_class,
    &vtg_product_class,
    &vtg_inverse_class,
    &vtg_look_at_class,
    &vtg_animation_class,
    &vtg_group_class,
    &vtg_path_class,
    &vtg_function_class,
    &vtg_collider_class,
    &vtg_impulse_class,
    &vtg_behaviour_class,
    &vtg_priority_director_class,
    &vtg_state_director_class,
    &vtg_region_director_class,
    &vtg_clear_shot_director_class,
    &vtg_dialogue_director_class,
    &vtg_sequence_class,
    &vtg_history_class,
    &vtg_ghost_class,
    &vtg_replay_director_class,
    &vtg_replay_camera_class,
    &vtg_layer_class,
    &vtg_volume_class,
    &vtg_ease_class,
    &vtg_param_class,
};

enum { INTERNAL_COUNT = 2 };

const class *class_at(const core *c, size_t index) {
    if (index < COUNT(built_in) - INTERNAL_COUNT) return built_in[index];
    index -= COUNT(built_in) - INTERNAL_COUNT;
    for (const defined *d = c->defined; d; d = d->next)
        if (!d->retired && index-- == 0) return &d->class;
    return NULL;
}

const class *class_find(const core *c, vtg_owner author, const char *name) {
    const defined *found = NULL;
    for (const defined *d = c->defined; d; d = d->next)
        if (!d->retired && (!found || d->owner == author) && !strcmp(d->class.name, name)) found = d;
    if (found && (found->owner == author || found->owner == HOST_OWNER)) return &found->class;
    for (size_t i = 0; i < COUNT(built_in); i++)
        if (!strcmp(built_in[i]->name, name)) return built_in[i];
    return found ? &found->class : NULL;
}

const class *class_expect(core *c, const char *name) {
    const class *found = name ? class_find(c, c->author.owner, name) : NULL;
    if (found && !(found->roles & INTERNAL)) return found;
    guess g = guess_start(name ? name : "");
    for (size_t i = 0; class_at(c, i); i++) guess_offer(&g, class_at(c, i)->name);
    heap_report(&c->store.heap, VTG_ERROR_NAME, "there is no class '%.64s'%s", g.typed, guess_hint(&g));
    return NULL;
}

static bool rests_on_owner(const class *of, vtg_owner id) {
    for (; as_defined(of); of = of->base)
        if (as_defined(of)->owner == id) return true;
    return false;
}

void classes_retire(core *c, vtg_owner id) {
    for (defined *d = c->defined; d; d = d->next) {
        if (d->retired || !rests_on_owner(&d->class, id)) continue;
        d->retired = c->has_retired = true;
        EACH_OBJECT (o, &c->store)
            if (o->class == &d->class) store_destroy(o, &c->frame);
    }
}

void classes_roll_back(core *c) {
    uint64_t transaction = c->store.transaction;
    for (defined *d = c->defined; d; d = d->next) {
        if (d->bound_in == transaction) d->code = d->old_code;
        if (d->retired_in == transaction) d->retired = false;
        if (d->born == transaction) d->retired = c->has_retired = true;
    }
}

/* A class is newer than its parent, so it comes earlier in the list. */
static bool is_extended(const core *c, const defined *parent) {
    for (const defined *d = c->defined; d != parent; d = d->next)
        if (d->class.base == &parent->class) return true;
    return false;
}

void classes_free(core *c, bool all) {
    for (defined **at = &c->defined; *at;) {
        defined *d = *at;
        if (!all && (!d->retired || is_extended(c, d))) {
            at = &d->next;
            continue;
        }
        *at = d->next;
        arena_free(&c->store.heap, &d->memory);
        heap_free(&c->store.heap, d, sizeof *d);
    }
    memset(c->key_memos, 0, sizeof c->key_memos);
    c->has_retired = false;
}
