/* Smooth noise, a function of time alone. */
#ifndef VTG_MATH_NOISE_H
#define VTG_MATH_NOISE_H

#include "math/scalar.h"

/* Three independent channels within -1..1, each changing direction about once per unit of `time`. */
vtg_vec3 noise_vec3(uint64_t seed, double time);

#endif
