/* Between the world and a view's pixels. */
#include "view/view.h"

/* The pixel that the eye looks straight at. */
static vtg_vec3 axis_of(const view *v) {
    const viewport *s = &v->viewport;
    const full_lens *lens = view_lens(v);
    return vtg_vec(s->x + s->width * (0.5f - lens->shift_x), s->y + s->height * (0.5f + lens->shift_y), 0);
}

vtg_vec3 view_to_screen(const view *v, vtg_vec3 point) {
    const viewport *s = &v->viewport;
    vtg_vec3 local = vtg_rotate(vtg_conjugate(v->shaken.rotation), vtg_sub(point, v->shaken.position));
    float pixels = s->height / 2 / lens_half_height(*view_lens(v), most(fabsf(local.z), 1e-9f));
    vtg_vec3 axis = axis_of(v);
    return vtg_vec(axis.x + local.x * pixels, axis.y - local.y * pixels, -local.z);
}

void view_ray_at(const view *v, float x, float y, vtg_vec3 *origin, vtg_vec3 *direction) {
    const viewport *s = &v->viewport;
    bool ortho = is_ortho(*view_lens(v));
    float size = 2 * lens_half_height(*view_lens(v), 1) / s->height;
    vtg_vec3 aside = {(x - axis_of(v).x) * size, (axis_of(v).y - y) * size, 0};
    *origin = vtg_place(v->shaken, ortho ? aside : ZERO);
    *direction = vtg_rotate(v->shaken.rotation, ortho ? FORWARD : vtg_normalize(vtg_add(aside, FORWARD)));
}

void view_clip_matrix(const view *v, vtg_projection convention, float z_sign, float units, float matrix[16]) {
    full_lens lens = *view_lens(v);
    double low = convention.zero_to_one ? 0 : -1;
    double at_near = convention.reversed_z ? 1 : low;
    double at_far = convention.reversed_z ? low : 1;
    double near = (double)lens.near_clip * units;
    double far = (double)lens.far_clip * units;
    float half = lens_half_height(lens, 1) * (is_ortho(lens) ? units : 1);
    memset(matrix, 0, 16 * sizeof *matrix);
    matrix[0] = 1 / (half * viewport_aspect(&v->viewport));
    matrix[5] = (convention.flip_y ? -1.0f : 1.0f) / half;
    /* A shift moves clip x and y by a share of w. */
    float *shift = is_ortho(lens) ? &matrix[12] : &matrix[8];
    float w_sign = is_ortho(lens) ? 1 : z_sign;
    shift[0] -= 2 * lens.shift_x * w_sign;
    shift[1] -= 2 * lens.shift_y * (convention.flip_y ? -w_sign : w_sign);
    if (is_ortho(lens)) { /* clip depth = slope * depth + constant */
        double slope = (at_far - at_near) / (far - near);
        matrix[10] = (float)slope * z_sign;
        matrix[14] = (float)(at_near - slope * near);
        matrix[15] = 1;
    } else { /* clip depth = constant + slope / depth */
        double slope = (at_near - at_far) / (1 / near - (convention.infinite_far ? 0 : 1 / far));
        matrix[10] = (float)(at_near - slope / near) * z_sign;
        matrix[14] = (float)slope;
        matrix[11] = z_sign;
    }
}
