/* Shows the camera of the box or sphere that a target is in. */
#include "director/director.h"
#include "provider/volume.h"

typedef struct region_director {
    director base;
    link target;
    vtg_vec3 origin;
    vtg_id outside;
    double margin;
} region_director;

static vtg_vec3 point_at(const vtg_value *region, const char *key) {
    vtg_vec3 point = ZERO;
    value_vec3(value_entry(region, key), &point);
    return point;
}

/* No more than 0 inside. Between a min and a max, it is along the axis on which it is furthest out. */
static double distance_outside(const region_director *d, const frame *f, const vtg_value *region,
                               vtg_vec3 place) {
    if (value_is_true(value_entry(region, "volume"))) {
        const volume *v = volume_of(f->store, value_entry(region, "volume")->id);
        vtg_transform pose;
        return v && volume_pose(v, f, &pose) ? volume_gap(v, pose, place) : INFINITY;
    }
    vtg_vec3 point = vtg_sub(place, d->origin);
    if (value_entry(region, "radius"))
        return vtg_distance(point, point_at(region, "centre")) - value_number_at(region, "radius", 0);
    vtg_vec3 out =
        vec3_most(vtg_sub(point_at(region, "min"), point), vtg_sub(point, point_at(region, "max")));
    return most(out.x, most(out.y, out.z));
}

static choice choose(director *base, const frame *f, const vtg_value *regions) {
    const region_director *d = (region_director *)base;
    vtg_transform target;
    if (!director_subject(base, f, &d->target, &target)) return (choice){0};

    ranking r = {.priority = 0};
    for (size_t i = 0; i < value_items(regions); i++) {
        const vtg_value *region = &regions->items[i];
        const object *shown = entry_camera(region, f->store);
        bool staying = shown && shown->id == base->current;
        if (shown && distance_outside(d, f, region, target.position) <= (staying ? d->margin : 0))
            ranking_offer(&r, region, value_number_at(region, "priority", 0), staying);
    }
    return r.best.camera ? r.best : (choice){d->outside, NULL};
}

static void tick(object *self, const frame *f) { director_tick((director *)self, f, choose); }

static void give_reason(const object *self, char *text, size_t size) {
    size_t region = ((const director *)self)->entry;
    if (region)
        snprintf(text, size, "region %zu", region);
    else
        snprintf(text, size, "outside every region");
}

static vtg_result check(object *self, store *s) {
    const vtg_value *regions = &((director *)self)->entries.value;
    TRY(director_check((director *)self, s));
    TRY(director_check_list(self, s, "regions"));
    for (size_t i = 0; i < value_items(regions); i++) {
        const vtg_value *region = &regions->items[i];
        if (value_is_true(value_entry(region, "volume"))) {
            if (volume_check_id(s, value_entry(region, "volume")->id) == VTG_OK) continue;
            return heap_explain(&s->heap, "regions: item %zu", i + 1);
        }
        bool is_sphere = value_entry(region, "radius");
        bool is_whole = is_sphere ? value_entry(region, "centre") != NULL
                                  : value_entry(region, "min") && value_entry(region, "max");
        if (!is_whole)
            return FAIL(&s->heap, VTG_ERROR_ARGUMENT,
                        "regions: item %zu needs a min and a max, or a centre and a radius, or a volume",
                        i + 1);
        if (is_sphere || s->reads_stored) continue;
        vtg_vec3 low = point_at(region, "min");
        if (!vec3_equal(vec3_least(low, point_at(region, "max")), low))
            return FAIL(&s->heap, VTG_ERROR_ARGUMENT,
                        "regions: item %zu: min must not be above max on any axis", i + 1);
    }
    return VTG_OK;
}

static const field region_keys[] = {
    CAMERA_ENTRY,
    {ENTRY("min", POINT), .flags = LOW_CORNER},
    {ENTRY("max", POINT)},
    {ENTRY("centre", POINT)},
    {ENTRY("radius", NUMBER), .unit = "m", .min = -INFINITY, .max = INFINITY},
    {ENTRY("volume", OBJECT)},
    PRIORITY_ENTRY,
    BLEND_ENTRY,
    END_FIELDS,
};

#define SELF region_director
static const field properties[] = {
    PROPERTY(target, PROVIDER, "Whose place decides; nil for the view's control."),
    DIRECTOR_ENTRIES(
        "regions",
        "A list of `{camera, min, max}`, `{camera, centre, radius}` or `{camera, volume}`, each with optional `priority` and `blend`.",
        region_keys),
    POINT(origin, "What the regions are measured from. It moves with `shift_origin`."),
    {ALIAS("default", outside, OBJECT), .doc = "The camera outside every region; nil keeps the last."},
    LENGTH(margin, 0.5, "How far outside its region the target must go to leave it.", .flags = WIDE),
    DIRECTOR_PROPERTIES,
    END_FIELDS,
};

const class vtg_region_director_class = {
    .name = "RegionDirector",
    .doc = "Shows the camera of the region that a target is in.",
    .base = &vtg_behaviour_class,
    .size = sizeof(region_director),
    .roles = DIRECTOR_ROLES,
    .roster = BEHAVIOURS,
    .properties = properties,
    .check = check,
    .tick = tick,
    .give_reason = give_reason,
};
