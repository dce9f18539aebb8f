#include "camera/rings.h"

enum { MAX_RINGS = 16 };

const field vtg_ring_keys[] = {
    {ENTRY("pitch", NUMBER), .min = -PI / 2, .max = PI / 2, .flags = REQUIRED},
    {ENTRY("distance", NUMBER), .max = MAX_LENGTH, .unit = "m"},
    {ENTRY("fov", NUMBER), .min = MIN_FOV, .max = MAX_FOV},
    END_FIELDS,
};

static float ring_number(const vtg_value *ring, ring_key key, float otherwise) {
    const vtg_value *value = entry_value(ring, vtg_ring_keys, key);
    double number;
    return value && value_number(value, &number) ? (float)number : otherwise;
}

float rings_value(const cell *rings, float pitch, ring_key key, float otherwise) {
    float gaps[2] = {INFINITY, INFINITY};
    float values[2] = {otherwise, otherwise};
    for (size_t i = 0; i < value_items(&rings->value); i++) {
        const vtg_value *ring = &rings->value.items[i];
        float gap = ring_number(ring, RING_PITCH, 0) - pitch;
        if (fabsf(gap) >= gaps[gap > 0]) continue;
        gaps[gap > 0] = fabsf(gap);
        values[gap > 0] = ring_number(ring, key, otherwise);
    }
    if (isinf(gaps[0]) || isinf(gaps[1])) return values[isinf(gaps[0]) != 0];
    return mix(values[0], values[1], gaps[0] / (gaps[0] + gaps[1]));
}

vtg_result rings_check(store *s, const object *owner, const cell *rings) {
    if (value_items(&rings->value) > MAX_RINGS)
        return FAIL(&s->heap, VTG_ERROR_LIMIT, "rings: expected up to %d", MAX_RINGS);
    return field_check_entries(s, class_field(owner->class, "rings"), &rings->value);
}
