#include "base/support.h"

#include <stdarg.h>
#include <time.h>

bool complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("vantage: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    return false;
}

void *resize(void *block, size_t size) {
    block = realloc(block, size ? size : 1);
    if (block) return block;
    complain("out of memory");
    exit(EXIT_FAULT);
}

double now_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

vtg_value property_of(vtg_world *world, vtg_id object, const char *name) {
    vtg_value value;
    return object && vtg_get(world, object, name, &value) == VTG_OK ? value : vtg_nil();
}

vtg_id object_in(vtg_world *world, vtg_id object, const char *name) {
    vtg_value value = property_of(world, object, name);
    return value.type == VTG_OBJECT ? value.id : 0;
}

float number_in(vtg_world *world, vtg_id object, const char *name) {
    vtg_value value = property_of(world, object, name);
    return value.type == VTG_NUMBER ? (float)value.number : 0;
}

bool flag_in(vtg_world *world, vtg_id object, const char *name) {
    vtg_value value = property_of(world, object, name);
    return value.type == VTG_BOOL && value.boolean;
}

bool pose_of(vtg_world *world, vtg_id object, vtg_transform *pose) {
    if (!flag_in(world, object, "placed")) return false;
    *pose = property_of(world, object, "transform").transform;
    return true;
}

vtg_id history_on_show(vtg_world *world) {
    vtg_id borrower = object_in(world, vtg_default_view(world), "borrower");
    return is_a(world, borrower, "ReplayDirector") ? object_in(world, borrower, "history") : 0;
}

vtg_id shown_for(vtg_world *world, vtg_id target) {
    vtg_id history = history_on_show(world);
    if (!history) return target;
    vtg_value argument = vtg_object(target);
    vtg_value ghost;
    return vtg_call(world, history, "ghost", &argument, 1, &ghost) == VTG_OK ? ghost.items[0].id : 0;
}

bool is_a(vtg_world *world, vtg_id object, const char *class_name) {
    return vtg_exists(world, object) && !strcmp(vtg_class_of(world, object), class_name);
}

const char *label_of(vtg_world *world, vtg_id object) {
    vtg_value name = property_of(world, object, "name");
    return name.type == VTG_STRING     ? name.string
           : vtg_exists(world, object) ? vtg_class_of(world, object)
                                       : "none";
}

bool param_flag(vtg_world *world, const char *name, bool otherwise) {
    vtg_value value = vtg_param(world, name);
    return value.type == VTG_BOOL ? value.boolean : otherwise;
}

const char *param_text(vtg_world *world, const char *name, const char *otherwise) {
    vtg_value value = vtg_param(world, name);
    return value.type == VTG_STRING ? value.string : otherwise;
}

vtg_id next_view(vtg_world *world, vtg_id view) {
    do view = vtg_next_object(world, view);
    while (view && !(vtg_roles(world, view) & VTG_ROLE_VIEW));
    return view;
}

float angle_between(vtg_quat a, vtg_quat b) {
    vtg_quat d = vtg_multiply(vtg_conjugate(a), b);
    return 2 * atan2f(vtg_length(vtg_vec(d.x, d.y, d.z)), fabsf(d.w));
}

vtg_value map_entry(vtg_value map, const char *name) {
    for (size_t i = 0; map.type == VTG_MAP && i < map.size; i++)
        if (map.items[2 * i].type == VTG_STRING && !strcmp(map.items[2 * i].string, name))
            return map.items[2 * i + 1];
    return vtg_nil();
}

vtg_value explanation_of(vtg_world *world, vtg_id view) {
    static const vtg_value nothing[] = {{VTG_STRING, 4, .string = "text"}, {VTG_STRING, 0, .string = ""}};
    vtg_value results;
    return vtg_call(world, view, "explain", NULL, 0, &results) == VTG_OK ? results.items[0]
                                                                         : vtg_map(nothing, 1);
}
