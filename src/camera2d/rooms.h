/* Keeps a Camera2D's picture inside a polygon, as its subject goes from room to room. */
#ifndef VTG_ROOMS_H
#define VTG_ROOMS_H

#include "math/polygon.h"
#include "object/class.h"

typedef struct rooms {
    vtg_vec3 free; /* where the camera would be with no polygon */
    vtg_vec3 goal; /* where the polygon allows it, */
    vtg_vec3 lag;  /* and how far it still is from there, after that has leapt */
    vtg_vec3 half; /* the part of the picture that fits the room */
    bool known;
} rooms;

extern const field vtg_rooms_fields[];

/* False if there is none. */
bool rooms_polygon(const cell *points, polygon *out);
vtg_result rooms_check(const vtg_value *points, heap *h);
/* Gives the centre to show. `subject` may be NULL. `keep` is the share of a leap that is still to go after
 * this frame. */
vtg_vec3 rooms_step(rooms *r, const polygon *p, vtg_vec3 free, vtg_vec3 half, const vtg_vec3 *subject,
                    float keep);

#endif
