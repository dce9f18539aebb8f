/* The benchmark. Every figure is the least of several rounds, with the rivals taking turns in each. */
#ifndef BENCH_H
#define BENCH_H

#include <vantage/vantage.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SWEEP_RADIUS 0.2f
#define SWEEP_LENGTH 5.0f

enum { QUERY_COUNT = 20000, FRAME_COUNT = 20000, ROUNDS = 7 };

typedef struct query {
    vtg_vec3 from, to;
} query;

/* Where the player's feet are in a frame, and where the view faces. */
typedef struct stride {
    vtg_vec3 feet;
    float yaw, pitch;
} stride;

/* Each gives distances: SWEEP_LENGTH for a miss. */
typedef struct peers peers;
peers *peers_open(const vtg_vec3 *corners, size_t triangles);
void peers_close(peers *p);
void bullet_sweeps(peers *p, const query *queries, float *distances);
void embree_rays(peers *p, const query *queries, float *distances);

struct level;
/* Exits if the level cannot be added. */
vtg_world *world_with(const struct level *l, const vtg_options *options);
void make_work(struct level *l, query *queries, stride *strides);
/* Seconds per sweep. */
double time_sweeps(vtg_world *world, const query *queries, float radius, float *distances);
/* Seconds per frame. `each` gets each frame's seconds and `eyes` its eye; either may be NULL. */
double time_frames(vtg_world *world, const stride *strides, double *each, vtg_vec3 *eyes);
/* Returns the world. `ids` may be NULL. */
vtg_world *scatter_boxes(vtg_world *world, int count, vtg_id *ids);
/* Exits if it does not load. The text is read again by each reload. */
struct vtg_script *load_text(vtg_world *world, const char *text);
void report_growth(void);
void report_crowds(void);
void report_scale(void);
void report_layers(void);
/* The least of several rounds, each in a new world. */
double least_time(double (*work)(vtg_world *, int), int count);
/* A host's sweep that hits nothing, and adds 1 to a long. */
bool count_sweep(void *count, const vtg_sweep_query *query, vtg_hit *hit);
/* An allocator that keeps `bytes_held`. */
vtg_options counting(void);
extern size_t bytes_held;
void report_routes(const struct level *l, const stride *strides);
void report_replays(const struct level *l, const stride *strides);
void report_history(void);
void report_sealed_room(void);

#ifdef __cplusplus
}
#endif
#endif
