#include "storage/view_summary.h"

#include "view/view.h"

#define TOLERANCE 1e-3f   /* metres; and about as many radians */
#define FLOAT_SLACK 5e-7f /* of a coordinate, which is a few steps of a float */

#if defined(_WIN32)
#define SYSTEM 1
#elif defined(__APPLE__)
#define SYSTEM 2
#elif defined(__EMSCRIPTEN__)
#define SYSTEM 3
#else
#define SYSTEM 0
#endif

#if defined(__x86_64__) || defined(_M_X64)
#define PROCESSOR 1
#elif defined(__aarch64__) || defined(_M_ARM64)
#define PROCESSOR 2
#else
#define PROCESSOR 0
#endif

enum { PLATFORM = 256 * SYSTEM + PROCESSOR, SUMMARY_NUMBERS = 7 };

/* Sums over the views: of the position; of an axis that any turn moves; and of the lens's logarithms. */
static void view_summary_of(const core *c, float summary[SUMMARY_NUMBERS]) {
    vtg_vec3 position = ZERO;
    vtg_vec3 axis = ZERO;
    float lens = 0;
    EACH_LISTED (o, &c->store, VIEWS) {
        const view *v = (view *)o;
        vtg_vec3 up = vtg_rotate(v->shaken.rotation, vtg_vec(0, 1, 0));
        position = vtg_add(position, v->shaken.position);
        axis = vtg_add(vtg_add(axis, vtg_rotate(v->shaken.rotation, FORWARD)), vtg_vec(up.y, up.z, up.x));
        for (int i = 0; i < LENS_COUNT; i++) lens += asinhf(v->steady.now.lens.value[i]);
    }
    const float numbers[] = {position.x, position.y, position.z, axis.x, axis.y, axis.z, lens};
    memcpy(summary, numbers, sizeof numbers);
}

void view_summary_write(writer *w, const core *c) {
    float summary[SUMMARY_NUMBERS];
    uint32_t words[SUMMARY_NUMBERS];
    view_summary_of(c, summary);
    memcpy(words, summary, sizeof words);
    write_u32(w, PLATFORM);
    for (int i = 0; i < SUMMARY_NUMBERS; i++) write_u32(w, words[i]);
}

bool view_summary_agrees(reader *r, const core *c) {
    float summary[SUMMARY_NUMBERS];
    if (r->end - r->at < 4 * (1 + SUMMARY_NUMBERS) || read_u32(r) == PLATFORM) return false;
    view_summary_of(c, summary);
    for (int i = 0; i < SUMMARY_NUMBERS; i++) {
        uint32_t word = read_u32(r);
        float recorded;
        memcpy(&recorded, &word, sizeof recorded);
        if (!(fabsf(recorded - summary[i]) <= TOLERANCE + FLOAT_SLACK * fabsf(summary[i]))) return false;
    }
    return true;
}
