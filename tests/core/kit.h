/* What the Criterion tests share. */
#ifndef TESTS_CORE_KIT_H
#define TESTS_CORE_KIT_H

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>
#include <vantage/lua.h>
#include <vantage/vantage.h>

#define LENGTH_OF(array) (sizeof(array) / sizeof *(array))
#define OK(call) cr_assert_eq(call, VTG_OK, "%s", vtg_last_error(world))
#define CLOSE(got, want, tolerance)                                                                          \
    cr_assert(fabs((double)(got) - (double)(want)) <= (tolerance), "got %g, want %g", (double)(got),         \
              (double)(want))
#define MAKE(class_name, ...)                                                                                \
    vtg_create(world, class_name, (vtg_setting[]){__VA_ARGS__}, LENGTH_OF(((vtg_setting[]){__VA_ARGS__})))
#define AT(x, y, z) ((vtg_transform){{x, y, z}, {0, 0, 0, 1}})
#define SAMPLE_SCRIPT "tests/formats/sample.lua"

/* An allocator that counts, checks the sizes that it is told, and can fail from one call on. */
typedef struct ledger {
    size_t calls, bytes, fail_at, fail_count;
} ledger;

static inline void *ledger_allocate(void *user, void *block, size_t old_size, size_t new_size) {
    ledger *l = user;
    size_t *header = block ? (size_t *)block - 2 : NULL;
    if ((header ? *header : 0) != old_size) abort();
    if (new_size && ++l->calls >= l->fail_at && l->calls - l->fail_at < l->fail_count) return NULL;
    l->bytes += new_size - old_size;
    if (!new_size) {
        free(header);
        return NULL;
    }
    header = realloc(header, new_size + 2 * sizeof *header); // NOLINT(bugprone-suspicious-realloc-usage)
    if (!header) abort();
    *header = new_size;
    return header + 2;
}

static inline vtg_world *counted_world(ledger *l) {
    vtg_options options = vtg_default_options();
    options.allocate = ledger_allocate;
    options.user = l;
    return vtg_world_create(&options);
}

static inline bool read_source(void *user, const char *path, vtg_blob *text) {
    const char *source = *(const char **)user;
    *text = (vtg_blob){source, strlen(source)};
    return !strcmp(path, "pak/test.lua");
}

/* `*source` is read again by each reload. */
static inline vtg_script *load_source(vtg_world *world, const char **source) {
    vtg_script_options options = vtg_default_script_options();
    options.read = read_source;
    options.user = (void *)source;
    options.poll_seconds = 0;
    return vtg_script_load(world, "pak/test.lua", &options);
}

static inline vtg_value get(vtg_world *world, vtg_id object, const char *name) {
    vtg_value value = vtg_nil();
    OK(vtg_get(world, object, name, &value));
    return value;
}

static inline vtg_transform eye_of(vtg_world *world) {
    return vtg_view_transform(world, vtg_default_view(world));
}

/* Moves "player" and "car" round a circle, and steps. */
static inline vtg_result play_frame(vtg_world *world) {
    float t = (float)vtg_time(world, VTG_CLOCK_GAME);
    vtg_target_set(world, vtg_target(world, "player"),
                   (vtg_transform){{6 * cosf(t), 0, -6 * sinf(t)}, vtg_euler(t, 0, 0)});
    vtg_target_set(world, vtg_target(world, "car"), AT(9 * sinf(t), 0, 3));
    vtg_push_mouse(world, 2, 0, 100, 100, 0);
    return vtg_world_step(world, 1.0 / 60);
}

/* Bytes in memory, for recordings. */
typedef struct tape {
    unsigned char bytes[1 << 18];
    size_t size, read;
} tape;

static inline bool tape_write(void *user, const void *bytes, size_t size) {
    tape *t = user;
    if (t->size + size > sizeof t->bytes) return false;
    memcpy(t->bytes + t->size, bytes, size);
    t->size += size;
    return true;
}

static inline size_t tape_read(void *user, void *bytes, size_t size) {
    tape *t = user;
    if (size > t->size - t->read) size = t->size - t->read;
    memcpy(bytes, t->bytes + t->read, size);
    t->read += size;
    return size;
}

#endif
