/* Where a boom will be in a moment, if its pivot and its aim go on as they are going. */
#ifndef VTG_FORESIGHT_H
#define VTG_FORESIGHT_H

#include "collision/probe.h"

/* A boom's `root` is a transform at its pivot, whose +Z points at the eye that the camera wants. */
typedef struct boom_rates {
    vtg_vec3 velocity;          /* of the pivot */
    float yaw_rate, pitch_rate; /* about up, and about the root's own X */
    float slow_yaw_rate; /* smoothed for longer, so that a turn which is gathering speed is ahead of it */
} boom_rates;

extern const field vtg_boom_rate_fields[];

/* What took a root from one pose to the other in `dt` seconds. */
boom_rates foresight_measure(vtg_transform before, vtg_transform now, float dt, vtg_vec3 up);
/* Moves `rates` toward those that have held for the last `dt` seconds. */
void foresight_smooth(boom_rates *rates, const boom_rates *measured, float dt);

/* About how fast walls pass an eye at this distance, in m/s. */
float foresight_pace(const boom_rates *rates, float length);

/* The pivot goes straight on until it meets a wall, and then along that. */
typedef struct forecast {
    vtg_transform root;
    vtg_vec3 up;
    boom_rates rates;
    float seconds;      /* how far ahead it holds */
    float free_seconds; /* until the wall */
    vtg_vec3 sliding;   /* the velocity from then on */
} forecast;

forecast foresight_forecast(const probe *p, vtg_transform root, const boom_rates *rates, float seconds);
vtg_transform foresight_root_at(const forecast *ahead, float time);

#endif
