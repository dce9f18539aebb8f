/* Between the world and a view's pixels. */
#include "view/view.h"

vtg_vec3 view_to_screen(const view *v, vtg_vec3 point) {
    const viewport *s = &v->viewport;
    vtg_vec3 local = vtg_rotate(vtg_conjugate(v->shaken.rotation), vtg_sub(point, v->shaken.position));
    float pixels = s->height / 2 / lens_half_height(v->steady.now.lens, most(fabsf(local.z), 1e-9f));
    return vtg_vec(s->x + s->width / 2 + local.x * pixels, s->y + s->height / 2 - local.y * pixels, -local.z);
}

void view_ray_at(const view *v, float x, float y, vtg_vec3 *origin, vtg_vec3 *direction) {
    const viewport *s = &v->viewport;
    bool ortho = is_ortho(v->steady.now.lens);
    float size = 2 * lens_half_height(v->steady.now.lens, 1) / s->height;
    vtg_vec3 aside = {(x - s->x - s->width / 2) * size, (s->y + s->height / 2 - y) * size, 0};
    *origin = vtg_place(v->shaken, ortho ? aside : ZERO);
    *direction = vtg_rotate(v->shaken.rotation, ortho ? FORWARD : vtg_normalize(vtg_add(aside, FORWARD)));
}

void view_clip_matrix(const view *v, vtg_projection convention, float z_sign, float units, float matrix[16]) {
    full_lens lens = v->steady.now.lens;
    double low = convention.zero_to_one ? 0 : -1;
    double at_near = convention.reversed_z ? 1 : low;
    double at_far = convention.reversed_z ? low : 1;
    double near = (double)lens.near_clip * units;
    double far = (double)lens.far_clip * units;
    float half = lens_half_height(lens, 1) * (is_ortho(lens) ? units : 1);
    memset(matrix, 0, 16 * sizeof *matrix);
    matrix[0] = 1 / (half * viewport_aspect(&v->viewport));
    matrix[5] = (convention.flip_y ? -1.0f : 1.0f) / half;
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
