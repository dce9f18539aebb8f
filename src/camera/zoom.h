/* The zoom of the wheel or a pinch, for a camera that has a `distance`. */
#ifndef VTG_ZOOM_H
#define VTG_ZOOM_H

#include "camera/camera.h"

typedef struct wheel_zoom {
    float min_distance, max_distance, step, half_life;
    float lag;
} wheel_zoom;

#define ZOOM_NUMBER(text, member, value, low, high, in, sentence)                                            \
    {                                                                                                        \
        ALIAS(text, zoom.member, NUMBER), .initial = NUMBER_VALUE(value), .min = (low), .max = (high),       \
                                          .unit = (in), .doc = (sentence)                                    \
    }
#define ZOOM_PROPERTIES                                                                                      \
    ZOOM_NUMBER("min_distance", min_distance, 1, 0, MAX_LENGTH, "m", "The nearest that the player zooms."),  \
        ZOOM_NUMBER("max_distance", max_distance, 20, 0, MAX_LENGTH, "m",                                    \
                    "The furthest that the player zooms."),                                                  \
        ZOOM_NUMBER(                                                                                         \
            "zoom_step", step, 1.15, 1, 10, NULL,                                                            \
            "What one step of the wheel divides `distance` by; 1 turns off the wheel and the pinch."),       \
        ZOOM_NUMBER("zoom_half_life", half_life, 0.06, 0, MAX_SECONDS, "s", "How slowly the wheel zooms.")
#define ZOOM_STATE STORED_AS("zoom_lag", zoom.lag, NUMBER)

static inline void zoom_by_event(wheel_zoom *z, float *distance, const event *e) {
    float factor = event_zoom(e, z->step);
    if (factor == 1) return;
    float zoomed = most(*distance, 0.1f) * factor;
    zoomed = clamp(zoomed, least(z->min_distance, *distance), most(z->max_distance, *distance));
    z->lag += *distance - zoomed;
    *distance = zoomed;
}

/* The distance to show in this frame. */
static inline float zoom_step(wheel_zoom *z, const frame *f, float distance) {
    if (z->lag != 0) z->lag = f->fresh ? 0 : damp(damper_for(z->half_life, f->real_dt), z->lag, 0);
    return most(distance + z->lag, 0);
}

static inline vtg_result zoom_check(const wheel_zoom *z, store *s) {
    return check_order(s, "min_distance", z->min_distance, "max_distance", z->max_distance);
}

#endif
