/* Puts each view's pose and lens on its Camera3D or Camera2D. */
#include "stage.h"

#include <math.h>

#define DEGREES (180 / 3.14159265358979)
#define OFFSET_ROOM 0.2f /* metres that the node's own offsets keep from a wall */

enum { PERSPECTIVE, ORTHOGONAL, FRUSTUM }; /* Camera3D.ProjectionType */

enum { KEEP_WIDTH = 0, ANCHOR_TOP_LEFT = 0 }; /* Camera3D.KeepAspect and Camera2D.AnchorMode */

/* The node's own settings, which the game may write too. */
enum { CURRENT, KEEP_ASPECT, PROJECTION, FOV, SIZE, NEAR_CLIP, FAR_CLIP, ZOOM_X, ZOOM_Y, SETTINGS };

static const char *const setting_names[SETTINGS] = {"current", "keep_aspect", "projection", "fov", "size",
                                                    "near",    "far",         "zoom",       "zoom"};

/* What is read from the view. A change in those before CUT is news. */
enum { CAMERA, CONTROL, BLENDING, CAPTURES_MOUSE, F_STOP, CUT, SHIFT_X, SHIFT_Y, READINGS };

static const char *const reading_names[READINGS] = {"camera", "control", "blending", "captures_mouse",
                                                    "f_stop", "cut",     "shift_x",  "shift_y"};

typedef struct picture {
    int64_t handle, node;
    vtg_id view;
    bool is_flat;
    float width, height;
    float stretch; /* a Camera2D's own zoom.x over zoom.y */
    float settings[SETTINGS];
    vtg_key keys[READINGS];
    vtg_value readings[READINGS];
} picture;

static void read_settings(const picture *p, const variant *node, float *settings) {
    const string_name *const getters[ZOOM_X] = {&godot.is_current,     &godot.get_keep_aspect_mode,
                                                &godot.get_projection, &godot.get_fov,
                                                &godot.get_size,       &godot.get_near,
                                                &godot.get_far};
    for (size_t i = 0; i < (p->is_flat ? 1 : ZOOM_X); i++) settings[i] = (float)node_number(node, getters[i]);
    pair zoom = p->is_flat ? node_pair(node, &godot.get_zoom) : (pair){1, 1};
    settings[ZOOM_X] = zoom.x;
    settings[ZOOM_Y] = zoom.y;
}

void pictures_notice_edits(stage *s) {
    variant node;
    for (size_t i = 0; i < s->pictures.count; i++) {
        picture *p = s->pictures.items[i];
        if (!node_find(p->node, &node)) continue;
        float now[SETTINGS] = {0};
        read_settings(p, &node, now);
        vtg_value edited[SETTINGS];
        size_t count = 0;
        for (size_t n = 0; n < SETTINGS; n++)
            if (now[n] != p->settings[n]) edited[count++] = vtg_string(setting_names[n]);
        if (!count) continue;
        memcpy(p->settings, now, sizeof now);
        p->stretch = now[ZOOM_X] / now[ZOOM_Y];
        ask_host(s->caller, "edited", LIST(vtg_integer(p->handle), vtg_list(edited, count)), NULL);
    }
}

static void show_flat(picture *p, const variant *node, vtg_transform pose, vtg_lens lens) {
    float *zoom = &p->settings[ZOOM_X];
    if (lens.ortho_height > 0 && p->height / lens.ortho_height != zoom[1]) {
        zoom[1] = p->height / lens.ortho_height;
        zoom[0] = zoom[1] * p->stretch;
        node_tell(node, &godot.set_zoom, variant_of_pair(zoom[0], zoom[1]));
    }
    vtg_vec3 right = vtg_rotate(pose.rotation, vtg_vec(1, 0, 0));
    pair at = {pose.position.x, pose.position.y};
    if (node_number(node, &godot.get_anchor_mode) == ANCHOR_TOP_LEFT) {
        pair half = {p->width / 2 / zoom[0], p->height / 2 / zoom[1]};
        at.x -= half.x * right.x - half.y * right.y;
        at.y -= half.x * right.y + half.y * right.x;
    }
    node_place_flat(node, at, atan2f(right.y, right.x));
    node_call(node, &godot.force_update_scroll, NULL, 0);
}

static void show_lens(picture *p, const variant *node, vtg_lens lens, pair shift) {
    float *own = p->settings, aspect = p->width / p->height;
    float across =
        own[KEEP_ASPECT] == KEEP_WIDTH ? aspect : 1; /* Godot's sizes are of the side that it keeps */
    float tangent = tanf(lens.fov / 2);
    bool is_shifted = shift.x != 0 || shift.y != 0;
    own[PROJECTION] = (float)(lens.ortho_height > 0 ? ORTHOGONAL : is_shifted ? FRUSTUM : PERSPECTIVE);
    own[NEAR_CLIP] = lens.ortho_height > 0 ? fmaxf(lens.near_clip, 0.001f) : lens.near_clip;
    own[FAR_CLIP] = lens.far_clip;
    variant near = variant_of(vtg_number(own[NEAR_CLIP])), far = variant_of(vtg_number(own[FAR_CLIP]));
    if (lens.ortho_height > 0) {
        own[SIZE] = lens.ortho_height * across;
        node_call(node, &godot.set_orthogonal, (variant[]){variant_of(vtg_number(own[SIZE])), near, far}, 3);
    } else if (is_shifted) {
        float height = 2 * lens.near_clip * tangent;
        variant offset = variant_of_pair(shift.x * aspect * height, shift.y * height);
        own[SIZE] = height * across;
        node_call(node, &godot.set_frustum, (variant[]){variant_of(vtg_number(own[SIZE])), offset, near, far},
                  4);
    } else {
        own[FOV] = (float)fmin(fmax(2 * atanf(tangent * across) * DEGREES, 1), 179);
        node_call(node, &godot.set_perspective, (variant[]){variant_of(vtg_number(own[FOV])), near, far}, 3);
    }
}

/* Godot adds h_offset and v_offset to the node's place, so the part of them that a wall stops is taken off.
 */
static vtg_vec3 allow_for_offsets(vtg_world *world, const picture *p, const variant *node,
                                  vtg_transform pose) {
    vtg_vec3 offset = {(float)node_number(node, &godot.get_h_offset),
                       (float)node_number(node, &godot.get_v_offset), 0};
    if (offset.x == 0 && offset.y == 0) return pose.position;
    vtg_vec3 wanted = vtg_place(pose, offset);
    vtg_filter filter = {UINT32_MAX, &p->readings[CONTROL].id, p->readings[CONTROL].type == VTG_OBJECT};
    bool blocked = false;
    vtg_hit hit;
    vtg_sweep(world, pose.position, wanted, OFFSET_ROOM, &filter, &blocked, &hit);
    return blocked ? vtg_add(pose.position, vtg_sub(hit.position, wanted)) : pose.position;
}

static bool has_a_picture(vtg_world *world, const picture *p) {
    vtg_value placed = vtg_nil();
    if (!is_nil(p->readings[CAMERA])) return true;
    if (!is_nil(p->readings[CONTROL])) vtg_get(world, p->readings[CONTROL].id, "placed", &placed);
    return is_true(placed);
}

static void show(vtg_world *world, picture *p, const variant *node) {
    vtg_transform pose = vtg_view_transform(world, p->view);
    vtg_lens lens = vtg_view_lens(world, p->view);
    if (p->is_flat) {
        show_flat(p, node, pose, lens);
        return;
    }
    pair shift = {as_float(p->readings[SHIFT_X]), as_float(p->readings[SHIFT_Y])};
    show_lens(p, node, lens, shift);
    pose.position =
        vtg_place(pose, vtg_scale(vtg_vec(shift.x * p->width / p->height, shift.y, 0), lens.ortho_height));
    pose.position = allow_for_offsets(world, p, node, pose);
    node_place(node, pose);
}

static bool same_reading(vtg_value a, vtg_value b) {
    if (a.type != b.type || a.type == VTG_NIL) return a.type == b.type;
    if (a.type == VTG_OBJECT) return a.id == b.id;
    return a.type == VTG_BOOL ? a.boolean == b.boolean : a.number == b.number;
}

/* True if there is news. Focus is GDScript's work, so a lens that blurs is always news. */
static bool read_view(vtg_world *world, picture *p) {
    bool has_news = false;
    for (size_t i = 0; i < READINGS; i++) {
        vtg_value now = vtg_nil();
        vtg_get_key(world, p->view, p->keys[i], &now);
        has_news |= i < CUT && !same_reading(now, p->readings[i]);
        p->readings[i] = now;
    }
    return has_news || is_true(p->readings[CUT]) || p->readings[F_STOP].number > 0;
}

bool pictures_show(stage *s) {
    vtg_world *world = caller_world(s->caller);
    bool has_news = false;
    variant node;
    for (size_t i = 0; i < s->pictures.count; i++) {
        picture *p = s->pictures.items[i];
        has_news |= read_view(world, p);
        if (has_a_picture(world, p) && node_find(p->node, &node) &&
            node_number(&node, &godot.is_inside_tree) != 0)
            show(world, p, &node);
    }
    return has_news;
}

/* handle, node, view, whether it is 2D, width, height */
static vtg_result picture_order(stage *s, const vtg_value *a, vtg_value *out) {
    variant node;
    if (!node_find(a[1].integer, &node)) return refuse(s->caller, "a picture needs a node");
    picture *p = roster_take(&s->pictures, a[0].integer, sizeof *p);
    if (!p) return no_memory(s->caller);
    p->view = a[2].id;
    p->width = as_float(a[4]);
    p->height = as_float(a[5]);
    if (p->node) return VTG_OK;
    p->node = a[1].integer;
    p->is_flat = a[3].boolean;
    read_settings(p, &node, p->settings);
    p->stretch = p->settings[ZOOM_X] / p->settings[ZOOM_Y];
    for (size_t i = 0; i < READINGS; i++) p->keys[i] = vtg_key_of(caller_world(s->caller), reading_names[i]);
    return VTG_OK;
}

static vtg_result drop_picture(stage *s, const vtg_value *a, vtg_value *out) {
    roster_drop(&s->pictures, a[0].integer);
    return VTG_OK;
}

const order picture_orders[] = {
    {"picture", "iiobnn", picture_order},
    {"drop_picture", "i", drop_picture},
    {NULL, NULL, NULL},
};
