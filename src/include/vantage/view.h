/* Views publish what to render. Cameras decide it. Their settings are properties (object.h). */
#ifndef VANTAGE_VIEW_H
#define VANTAGE_VIEW_H

#include <vantage/collision.h>
#include <vantage/types.h>

VTG_API vtg_id vtg_default_view(vtg_world *world);

/* What the last step published. For a bad id these two return zeros, with an identity rotation. */
VTG_API vtg_transform vtg_view_transform(vtg_world *world, vtg_id view);
VTG_API vtg_lens vtg_view_lens(vtg_world *world, vtg_id view);
/* The vertical field of view of a focal length on a sensor of this height, both in millimetres. */
VTG_API float vtg_fov_of(float focal_length, float sensor_height);
/* Column-major. Eye space has +X right and +Y up, in the host's units. It looks along -Z for a
 * right-handed host and +Z for a left-handed one, so that the matrix never mirrors. */
VTG_API vtg_result vtg_view_matrix(vtg_world *world, vtg_id view, float matrix[16]);
VTG_API vtg_result vtg_view_projection(vtg_world *world, vtg_id view, float matrix[16]);
/* screen gets x and y in pixels, and in z the depth along the view, which is negative behind the eye. */
VTG_API vtg_result vtg_view_project(vtg_world *world, vtg_id view, vtg_vec3 point, vtg_vec3 *screen);
VTG_API vtg_result vtg_view_ray(vtg_world *world, vtg_id view, float x, float y, vtg_vec3 *origin,
                                vtg_vec3 *direction);
VTG_API vtg_result vtg_view_resize(vtg_world *world, vtg_id view, float width, float height);
/* What is under the middle of the picture, before shake. It passes the bodies that the camera ignores. If
 * nothing is, `hit` gets the point at `range`. vtg_last_hit says what was. */
VTG_API vtg_result vtg_view_aim(vtg_world *world, vtg_id view, float range, uint32_t mask, bool *blocked,
                                vtg_hit *hit);

typedef struct vtg_blend {
    size_t size;       /* set by vtg_default_blend */
    double duration;   /* seconds; 0 cuts */
    const char *curve; /* "smooth", "linear", "ease_in", "ease_out" or "smoother" */
    const char *path;  /* "line" or "orbit" */
    bool freeze;       /* blend from the view's pose as it is now */
    vtg_clock clock;
    const float *samples; /* replaces curve: 2 to 1025 evenly spaced weights, from 0 to 1 */
    size_t sample_count;
    const char *aim; /* "rotation"; or "subject", which keeps the subject's place and size in the picture */
    float max_speed, max_turn_speed; /* units and radians per second, which lengthen it; 0 is no limit */
    const char *inherit; /* "nothing"; "look", to face as the old camera does; or "aim", to keep its mark */
} vtg_blend;

static inline vtg_blend vtg_default_blend(void) {
    vtg_blend blend = {sizeof blend, 1, "smooth",   "line", false, VTG_CLOCK_GAME,
                       NULL,         0, "rotation", 0,      0,     "nothing"};
    return blend;
}

/* Shows any provider. A NULL blend cuts. Camera 0 shows the control's eye. */
VTG_API vtg_result vtg_view_activate(vtg_world *world, vtg_id view, vtg_id camera, const vtg_blend *blend);
VTG_API vtg_result vtg_view_finish_blend(vtg_world *world, vtg_id view);
/* The targets that a server must replicate for this view, as a list valid until the next call. */
VTG_API vtg_result vtg_view_interests(vtg_world *world, vtg_id view, vtg_value *targets);

/* Copies a provider, a vec3 or a transform, and then eases to the camera's own pose. */
VTG_API vtg_result vtg_camera_match(vtg_world *world, vtg_id camera, vtg_value source);
/* Drops all lag at the next step. */
VTG_API vtg_result vtg_camera_snap(vtg_world *world, vtg_id camera);
/* Sends an OrbitCamera to frame a box tightly, from the side that it is on, with `padding` units to spare. */
VTG_API vtg_result vtg_camera_fit_box(vtg_world *world, vtg_id camera, vtg_vec3 min, vtg_vec3 max,
                                      float padding);

/* Camera2D. Its world is Vantage's own X and Y, whatever the host's space. */
VTG_API vtg_result vtg_camera2d_move_by(vtg_world *world, vtg_id camera, float dx, float dy);
/* Multiplies zoom by e^amount. `screen` is a pixel to hold still, or NULL. */
VTG_API vtg_result vtg_camera2d_zoom_by(vtg_world *world, vtg_id camera, float amount, const float screen[2]);
/* World units per second. */
VTG_API vtg_result vtg_camera2d_fling(vtg_world *world, vtg_id camera, float vx, float vy);
/* zoom_by amounts per second. */
VTG_API vtg_result vtg_camera2d_fling_zoom(vtg_world *world, vtg_id camera, float speed);
/* Both convert `point` in place. */
VTG_API vtg_result vtg_camera2d_to_world(vtg_world *world, vtg_id camera, float point[2]);
VTG_API vtg_result vtg_camera2d_to_screen(vtg_world *world, vtg_id camera, float point[2]);

#endif
