/* Where round the hero a locked camera should stand. ringside.c has the method. */
#ifndef VTG_CAMERA_RINGSIDE_H
#define VTG_CAMERA_RINGSIDE_H

#include "camera/duel.h"
#include "collision/probe.h"

typedef struct seat {
    float side; /* 1 or -1 for a favourite seat, which goes round with the bearing; else 0 */
    float yaw;  /* of the boom, for any other */
} seat;

typedef struct ringside {
    const duel *duel;
    const probe *probe; /* NULL if nothing collides */
    object *foe;        /* or NULL for a constant */
    vtg_quat basis;
    vtg_vec3 pivot, velocity; /* in the world */
    vtg_vec3 foe_velocity;    /* less the hero's, in the basis */
    float bearing;            /* the yaw from the hero to the foe */
    float yaw;                /* the boom's now */
    float pitch, distance;    /* that it would like */
} ringside;

float seat_yaw(const seat *s, const ringside *at);
seat ringside_choose(const ringside *at, const seat *present);

#endif
