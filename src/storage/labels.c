#include "storage/labels.h"

#include <stdio.h>

static size_t common_ending(const char *a, const char *b) {
    size_t a_length = strlen(a);
    size_t b_length = strlen(b);
    size_t shared = 0;
    while (shared < a_length && shared < b_length && a[a_length - 1 - shared] == b[b_length - 1 - shared])
        shared++;
    return shared;
}

/* 0 unless they have one name. The more of their paths that agrees the better, and then the order of loading.
 */
static size_t likeness(const saved_label *label, const owner *o) {
    bool same_label = !strcmp(label->name, o->name);
    bool same_name = o->name_length && o->name_length == label->name_length &&
                     !strncmp(label->name, o->name, o->name_length);
    if (!same_label && !same_name) return 0;
    return 1 + 2 * common_ending(label->source, o->source) + same_label;
}

static bool pair_the_likest(saved_label *labels, size_t count, const store *s, bool *taken) {
    owner *owners = s->owners.data;
    saved_label *best = NULL;
    size_t best_owner = 0;
    size_t best_likeness = 0;
    for (size_t i = 0; i < count; i++) {
        for (size_t o = 0; !labels[i].owner && o < s->owners.size / sizeof *owners; o++) {
            size_t each = taken[o] ? 0 : likeness(&labels[i], &owners[o]);
            if (each <= best_likeness) continue;
            best = &labels[i];
            best_owner = o;
            best_likeness = each;
        }
    }
    if (!best) return false;
    best->owner = &owners[best_owner];
    taken[best_owner] = true;
    return true;
}

vtg_result labels_read(reader *r, const store *s, buffer *labels) {
    uint64_t count = read_count(r);
    if (count > MAX_OWNERS) reader_refuse(r, "it holds too many scripts");
    for (uint64_t i = 0; i < count && r->result == VTG_OK; i++) {
        saved_label *added = buffer_grow(r->heap, labels, sizeof *added);
        if (!added) return VTG_ERROR_MEMORY;
        snprintf(added->name, sizeof added->name, "%s", read_name(r));
        added->name_length = (size_t)read_count(r);
        snprintf(added->source, sizeof added->source, "%s", read_name(r));
        added->owner = NULL;
    }
    TRY(r->result);
    bool taken[MAX_OWNERS] = {false};
    while (pair_the_likest(labels->data, (size_t)count, s, taken)) continue;
    return VTG_OK;
}

owner *labels_find(const buffer *labels, store *s, const char *name) {
    const saved_label *list = labels->data;
    owner *found = labels->size ? NULL : owner_labelled(s, name);
    for (size_t i = 0; !found && i < labels->size / sizeof *list; i++)
        if (!strcmp(list[i].name, name)) found = list[i].owner;
    if (!found)
        heap_report(&s->heap, VTG_ERROR_NAME, "it needs the script '%.64s', which is not loaded", name);
    return found;
}
