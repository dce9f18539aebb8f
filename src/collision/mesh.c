#include "collision/mesh.h"

#include "object/names.h"

static vtg_vec3 vertex_at(const mesh_source *source, size_t corner) {
    const float *v = source->xyz + 3 * (source->indices ? (size_t)source->indices[corner] : corner);
    return vtg_along(vtg_along(vtg_scale(source->axes[0], v[0]), source->axes[1], v[1]), source->axes[2],
                     v[2]);
}

vtg_result mesh_examine(heap *h, const mesh_source *source, uint64_t *digest) {
    if (source->triangle_count > MAX_TRIANGLES)
        return FAIL(h, VTG_ERROR_LIMIT, "a mesh has at most %d triangles", MAX_TRIANGLES);
    if (!source->xyz || !source->triangle_count)
        return FAIL(h, VTG_ERROR_ARGUMENT, "the mesh has no triangles");
    *digest = HASH_START;
    for (size_t corner = 0; corner < 3 * source->triangle_count; corner++) {
        if ((source->indices ? source->indices[corner] : corner) >= source->vertex_count)
            return FAIL(h, VTG_ERROR_ARGUMENT, "triangle %zu has an index past the mesh's %zu vertices",
                        corner / 3 + 1, source->vertex_count);
        vtg_vec3 v = vertex_at(source, corner);
        if (!vec3_in_range(v))
            return FAIL(h, VTG_ERROR_ARGUMENT, "triangle %zu has a vertex that is not finite and within 1e9",
                        corner / 3 + 1);
        uint32_t bits[3];
        memcpy(bits, &v, sizeof bits);
        for (int i = 0; i < 3; i++) *digest = (*digest ^ *digest >> 29 ^ bits[i]) * 0x9e3779b97f4a7c15u;
    }
    return VTG_OK;
}

static void pack_leaf(float *out, const mesh_source *source, const bvh_item *items, size_t count) {
    for (size_t lane = 0; lane < count; lane++) {
        for (size_t corner = 0; corner < 3; corner++) {
            vtg_vec3 v = vertex_at(source, 3 * (size_t)items[lane].index + corner);
            float *at = out + 3 * corner * count + lane;
            at[0] = v.x;
            at[count] = v.y;
            at[2 * count] = v.z;
        }
    }
}

static vtg_result pack(heap *h, const mesh_source *source, const bvh_item *items, const buffer *nodes,
                       cell *out) {
    /* Three spare floats let the last leaf be loaded four lanes wide. */
    mesh *m =
        cell_reserve(h, out, sizeof *m + nodes->size + (9 * source->triangle_count + 3) * sizeof(float));
    if (!m) return VTG_ERROR_MEMORY;
    m->triangle_count = source->triangle_count;
    m->node_count = nodes->size / sizeof(bvh_node);
    memcpy(m->nodes, nodes->data, nodes->size);
    bvh_bounds(m->nodes, &m->min, &m->max);
    for (size_t i = 0; i < 4 * m->node_count; i++) {
        size_t child = m->nodes[i / 4].child[i % 4];
        if (child & 7)
            pack_leaf((float *)mesh_vertices(m) + 9 * (child >> 3), source, items + (child >> 3), child & 7);
    }
    return VTG_OK;
}

vtg_result mesh_build(heap *h, const mesh_source *source, uint64_t digest, cell *out) {
    size_t count = source->triangle_count;
    bvh_item *items = heap_new(h, count * sizeof *items);
    if (!items) return VTG_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++) {
        vtg_vec3 a = vertex_at(source, 3 * i);
        vtg_vec3 b = vertex_at(source, 3 * i + 1);
        vtg_vec3 c = vertex_at(source, 3 * i + 2);
        vtg_vec3 min = vec3_least(a, vec3_least(b, c));
        vtg_vec3 max = vec3_most(a, vec3_most(b, c));
        items[i] = (bvh_item){{min.x, min.y, min.z, 0}, {max.x, max.y, max.z, 0}, (uint32_t)i};
    }
    buffer nodes = {0};
    vtg_result result = bvh_build(h, items, count, &nodes);
    if (result == VTG_OK) result = pack(h, source, items, &nodes, out);
    if (result == VTG_OK) ((mesh *)out->box->bytes)->digest = digest;
    buffer_free(h, &nodes);
    heap_free(h, items, count * sizeof *items);
    return result;
}
