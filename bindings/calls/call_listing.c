/* Lists of classes, and of their properties and methods. */
#include "caller.h"

const char *const kind_names[] = {"boolean", "integer",  "number",    "choice",   "string", "vector",
                                  "point",   "rotation", "transform", "provider", "object", "function",
                                  "objects", "points",   "numbers",   "data",     NULL};
const char *const role_names[] = {"provider",  "cursor",   "camera", "modifier", "control",
                                  "behaviour", "target",   "view",   "collider", "path",
                                  "group",     "function", NULL};

static vtg_value list_roles(unsigned bits, vtg_value *names) {
    size_t count = 0;
    for (size_t i = 0; role_names[i]; i++)
        if (bits >> i & 1) names[count++] = vtg_string(role_names[i]);
    return vtg_list(names, count);
}

static vtg_result classes(caller *c, const vtg_value *a, vtg_value *out) {
    collection all = {0};
    vtg_class_info info;
    vtg_value roles[COUNT(role_names)];
    for (size_t i = 0; vtg_class_at(c->world, i, &info); i++)
        TRY(collect(c, &all,
                    MAP(PAIR("name", vtg_string(info.name)), PAIR("doc", vtg_string(info.doc)),
                        PAIR("base", vtg_string(info.base)), PAIR("creatable", vtg_bool(info.creatable)),
                        PAIR("roles", list_roles(info.roles, roles)))));
    *out = vtg_list(all.items, all.count);
    return VTG_OK;
}

static vtg_result collect_property(caller *c, collection *all, const vtg_property *p) {
    collection choices = {0};
    vtg_value roles[COUNT(role_names)];
    for (size_t i = 0; p->choices && p->choices[i]; i++) TRY(collect(c, &choices, vtg_string(p->choices[i])));
    bool has_range = p->min != 0 || p->max != 0;
    return collect(c, all,
                   MAP(PAIR("name", vtg_string(p->name)), PAIR("type", vtg_string(kind_names[p->kind])),
                       PAIR("default", p->initial), PAIR("unit", vtg_string(p->unit)),
                       PAIR("doc", vtg_string(p->doc)), PAIR("read_only", vtg_bool(p->flags & VTG_READ_ONLY)),
                       PAIR("working_state", vtg_bool(p->flags & VTG_WORKING_STATE)),
                       PAIR("min", has_range ? vtg_number(p->min) : vtg_nil()),
                       PAIR("max", has_range ? vtg_number(p->max) : vtg_nil()),
                       PAIR("roles", list_roles(p->roles, roles)),
                       PAIR("choices", vtg_list(choices.items, choices.count))));
}

static vtg_result properties(caller *c, const vtg_value *a, vtg_value *out) {
    collection all = {0};
    vtg_property p;
    for (size_t i = 0; vtg_property_at(c->world, a[0].string, i, &p); i++) TRY(collect_property(c, &all, &p));
    *out = vtg_list(all.items, all.count);
    return all.count ? VTG_OK : VTG_ERROR_NAME;
}

static vtg_result methods(caller *c, const vtg_value *a, vtg_value *out) {
    collection all = {0};
    const vtg_method *method;
    for (size_t i = 0; (method = vtg_method_at(c->world, a[0].string, i)); i++) {
        collection arguments = {0};
        collection results = {0};
        vtg_property p;
        for (size_t n = 0; vtg_argument_at(c->world, method, n, &p); n++)
            TRY(collect_property(c, &arguments, &p));
        for (size_t n = 0; vtg_result_at(c->world, method, n, &p); n++)
            TRY(collect_property(c, &results, &p));
        TRY(collect(c, &all,
                    MAP(PAIR("name", vtg_string(method->name)), PAIR("doc", vtg_string(method->doc)),
                        PAIR("arguments", vtg_list(arguments.items, arguments.count)),
                        PAIR("results", vtg_list(results.items, results.count)))));
    }
    *out = vtg_list(all.items, all.count);
    return all.count ? VTG_OK : VTG_ERROR_NAME;
}

const call listing_calls[] = {
    {"classes", "", classes},
    {"properties", "s", properties},
    {"methods", "s", methods},
    {NULL, NULL, NULL},
};
