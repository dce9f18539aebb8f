/* A pad's gyro, as a turn of the look. */
#ifndef VTG_INPUT_GYRO_H
#define VTG_INPUT_GYRO_H

#include "math/scalar.h"

/* What one device has sent, as rates of yaw and pitch. Samples come several times in a frame, so a frame
 * takes the mean of those that came since the last, and with none it holds the newest. */
typedef struct gyro_samples {
    vtg_angles newest, mean;
    int count;
} gyro_samples;

/* From the pad's turn about its own axes. `gravity` is in those axes too, and is zero if it is not known. */
vtg_angles gyro_rates(vtg_vec3 turn, vtg_vec3 gravity);
void gyro_add(gyro_samples *g, vtg_angles rates);
/* The rates for this frame. */
vtg_angles gyro_take(gyro_samples *g);
/* The turn in `dt`. What is slower than `threshold` goes through `slow`, which delays it and drops none. */
vtg_angles gyro_turn(vtg_angles rates, float threshold, vtg_angles *slow, double dt);

#endif
