#include "object/param.h"

#include "object/names.h"

/* A param's object is named by this and the param's name, which keeps it apart from all others. */
static const char prefix[] = {HIDDEN_MARK, HIDDEN_MARK};

typedef struct param_key {
    char text[sizeof prefix + MAX_NAME + 1];
} param_key;

static bool make_key(const char *name, param_key *key) {
    size_t length = strlen(name);
    if (length > MAX_NAME) return false;
    memcpy(key->text, prefix, sizeof prefix);
    memcpy(key->text + sizeof prefix, name, length + 1);
    return true;
}

param *param_find(const store *s, const char *name) {
    param_key key;
    object *found = make_key(name, &key) ? store_find(s, key.text) : NULL;
    return found && found->class == &vtg_param_class ? (param *)found : NULL;
}

param *param_make(store *s, const char *name) {
    param_key key;
    return make_key(name, &key) ? (param *)store_make(s, &vtg_param_class, WORLD_OWNER, key.text, NULL)
                                : NULL;
}

const char *param_name(const object *o) { return o->name.value.string + sizeof prefix; }

/* A damaged save could give one any name. */
static vtg_result check(object *self, store *s) {
    const vtg_value *name = &self->name.value;
    bool fits =
        name->type == VTG_STRING && name->size > sizeof prefix && name->size <= sizeof prefix + MAX_NAME;
    if (fits && !memcmp(name->string, prefix, sizeof prefix) && *param_name(self)) return VTG_OK;
    return FAIL(&s->heap, VTG_ERROR_FORMAT, "name: it is not a param's");
}

#define SELF param
static const field state[] = {STATE(value, DATA), END_FIELDS};

const class vtg_param_class = {
    .name = "Param",
    .size = sizeof(param),
    .roles = ROOT | INTERNAL,
    .roster = PARAMS,
    .state = state,
    .check = check,
};
