/* The shortest way for a rectangle through a polygon bends only where a corner of the rectangle is on a
 * corner that juts in. So this is A* over those places, with a straight leg wherever the rectangle passes. */
#include "math/polygon.h"

enum { START, GOAL, NO_PLACE = -1 };

typedef struct place {
    vtg_vec3 at;
    float cost; /* of the best way to it so far */
    int before;
    bool is_done;
} place;

/* Places past the room for them are left out, which can only make the way longer or lose it. */
static int add_bends(const polygon *p, vtg_vec3 half, place *places, int count) {
    float winding = polygon_winding(p);
    for (int i = 0; i < p->count; i++) {
        for (int corner = 0; corner < 4 && count < MAX_POLYGON_WAY && polygon_juts(p, i, winding); corner++) {
            vtg_vec3 at =
                vtg_add(p->points[i], vec3_times(half, vtg_vec(corner & 1 ? 1 : -1, corner & 2 ? 1 : -1, 0)));
            if (polygon_holds(p, at, half)) places[count++] = (place){at, INFINITY, NO_PLACE};
        }
    }
    return count;
}

static int most_promising(const place *places, int count) {
    int best = NO_PLACE;
    float shortest = INFINITY;
    for (int i = 0; i < count; i++) {
        float estimate = places[i].cost + vtg_distance(places[i].at, places[GOAL].at);
        if (places[i].is_done || estimate >= shortest) continue;
        best = i;
        shortest = estimate;
    }
    return best;
}

int polygon_way(const polygon *p, vtg_vec3 from, vtg_vec3 to, vtg_vec3 half, vtg_vec3 way[MAX_POLYGON_WAY]) {
    way[0] = from;
    way[1] = to;
    if (polygon_passes(p, from, to, half)) return 2;

    /* It searches from the far end, so that the links back lead forward. */
    place places[MAX_POLYGON_WAY];
    places[START] = (place){to, 0, NO_PLACE};
    places[GOAL] = (place){from, INFINITY, NO_PLACE};
    int count = add_bends(p, half, places, 2);
    for (int at; (at = most_promising(places, count)) != GOAL;) {
        if (at == NO_PLACE) return 0;
        places[at].is_done = true;
        for (int next = 0; next < count; next++) {
            float cost = places[at].cost + vtg_distance(places[at].at, places[next].at);
            if (places[next].is_done || cost >= places[next].cost) continue;
            if (polygon_passes(p, places[at].at, places[next].at, half))
                places[next] = (place){places[next].at, cost, at};
        }
    }

    int length = 0;
    for (int at = GOAL; at != NO_PLACE; at = places[at].before) way[length++] = places[at].at;
    return length;
}
