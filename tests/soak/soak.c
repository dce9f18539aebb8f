/* Switches, blends, shakes, teleports and destroys at random, and checks every frame.
 * Usage: soak FRAMES [SEED] [LEVEL...]. With no level it generates its own. */
#include "../generated_level.h"
#include "level/body.h"

enum { CAMERAS = 12, WALKERS = 2, PLACES = 64, BEHAVIOURS = 2, MIXED = 2 };

/* The share of blends and settles into a colliding camera that may find no way past a wall, and cut. */
#define MOST_FORCED_CUTS 0.025

typedef struct soak {
    vtg_world *world;
    level *level;
    uint64_t random;
    vtg_id view, cameras[CAMERAS], targets[WALKERS], behaviours[BEHAVIOURS];
    body walkers[WALKERS];
    vtg_vec3 places[PLACES]; /* where heads have been, which is clear of geometry */
    float steps[3], turns[3], booms[CAMERAS][1 + MIXED], pulled_in[3];
    float active_boom;
    bool cuts[3], froze;
    vtg_id shown;
    double dt;
    vtg_owner owner; /* of the cameras, so that what they leave behind is collected */
    vtg_transform last;
    long frame, checked, cut_count, not_finite, too_close, silent_jumps, transitions, forced_cuts;
    float least_clearance;
} soak;

static float between(soak *s, float low, float high) { return low + (high - low) * random_share(&s->random); }

static int pick(soak *s, int count) { return (int)between(s, 0, (float)count) % count; }

static vtg_value number(soak *s, float low, float high) { return vtg_number(between(s, low, high)); }

static vtg_value any_target(soak *s) { return vtg_object(s->targets[pick(s, WALKERS)]); }

static vtg_value any_place(soak *s) { return vtg_vec3_value(s->places[pick(s, PLACES)]); }

#define MAKE(class_name, ...)                                                                                \
    vtg_create(s->world, class_name, (vtg_setting[]){__VA_ARGS__}, COUNT(((vtg_setting[]){__VA_ARGS__})))
#define HEAD vtg_vec3_value(vtg_vec(0, 1.7f, 0))

static vtg_result spin(void *user, vtg_update *update) {
    const soak *s = user;
    update->pivot =
        raised(property_of(s->world, object_in(s->world, update->self, "target"), "position").vec3, 1.7f);
    update->has_pivot = true;
    update->transform =
        vtg_look_at(vtg_along(raised(update->pivot, 1),
                              heading_vector((float)fmod(vtg_time(s->world, VTG_CLOCK_GAME), 2 * PI)), 4),
                    update->pivot, vtg_vec(0, 1, 0));
    return VTG_OK;
}

static vtg_id make_modifier(soak *s) {
    vtg_value zone[] = {number(s, 0, 0.3f), number(s, 0, 0.3f)};
    vtg_value members[] = {vtg_object(s->targets[0]), vtg_object(s->targets[1])};
    vtg_value entries[] = {vtg_string("target"), members[0], vtg_string("target"), members[1]};
    vtg_value list[] = {vtg_map(entries, 1), vtg_map(entries + 2, 1)};
    switch (pick(s, 4)) {
    case 0:
        return MAKE("Compose", {"target", any_target(s)}, {"offset", HEAD}, {"dead_zone", vtg_list(zone, 2)},
                    {"half_life", number(s, 0.1f, 0.3f)});
    case 1:
        return MAKE("Confine", {"max", vtg_vec3_value(vtg_vec(1e6f, s->level->triangles.max.y + 5, 1e6f))});
    case 2:
        return MAKE("FrameGroup", {"group", vtg_object(MAKE("Group", {"members", vtg_list(list, 2)}))},
                    {"mode", vtg_string("zoom")}, {"shape", vtg_string(pick(s, 2) ? "box" : "sphere")},
                    {"max_fov", vtg_number(1.4)}, {"half_life", vtg_number(0.3)});
    default:
        return MAKE("Noise", {"position", number(s, 0, 0.3f)}, {"rotation", number(s, 0, 0.05f)},
                    {"frequency", number(s, 0.5f, 8)}, {"preset", vtg_string(pick(s, 4) ? "none" : "calm")});
    }
}

static vtg_id make_mix(soak *s) {
    vtg_value target = any_target(s);
    vtg_value cameras[] = {
        vtg_object(MAKE("CursorCamera", {"target", target}, {"shoulder", number(s, -1, 1)})),
        vtg_object(MAKE("FlexiCam", {"target", target}, {"look_offset", HEAD}))};
    vtg_value weights[] = {number(s, 0.1f, 1), number(s, 0, 1)};
    return MAKE("Mix", {"cameras", vtg_list(cameras, 2)}, {"weights", vtg_list(weights, 2)});
}

static vtg_id make_animated(soak *s) {
    vtg_value first[] = {vtg_number(0), any_place(s)};
    vtg_value last[] = {number(s, 5, 20), any_place(s)};
    vtg_value keys[] = {vtg_list(first, 2), vtg_list(last, 2)};
    return MAKE("AnimatedCamera", {"keys", vtg_list(keys, 2)}, {"loop", vtg_bool(true)});
}

static vtg_id make_class(soak *s) {
    vtg_value points[] = {any_place(s), any_place(s), any_place(s)};
    switch (pick(s, 33) / 2) {
    case 0:
        return MAKE("CursorCamera", {"target", any_target(s)}, {"distance", number(s, 1, 8)},
                    {"shoulder", number(s, -1, 1)}, {"half_life", number(s, 0, 0.2f)},
                    {"steady_aim", vtg_bool(pick(s, 2))},
                    {"pivot_binding", vtg_string(pick(s, 2) ? "yaw" : "full")},
                    {"hold_time", number(s, 0, 0.4f)}, {"occluder_time", number(s, 0, 0.5f)});
    case 1:
        return MAKE("FlexiCam", {"target", any_target(s)}, {"look_offset", HEAD},
                    {"half_life", number(s, 0.05f, 0.5f)}, {"spring", vtg_number(pick(s, 2) * 0.5)},
                    {"binding", vtg_string(pick(s, 2) ? "yaw" : "velocity")});
    case 2:
        return MAKE("FixedCamera", {"position", any_place(s)}, {"look_at", any_target(s)},
                    {"aim_half_life", vtg_number(0.1)});
    case 3: return MAKE("FreeCamera", {"position", any_place(s)});
    case 4:
        return MAKE("TrackingCamera", {"position", any_place(s)}, {"target", any_target(s)},
                    {"half_life", number(s, 0.05f, 0.2f)});
    case 5: return MAKE("ThirdPersonCamera", {"target", any_target(s)}, {"ideal_pitch", number(s, -1, 0.5f)});
    case 6: return MAKE("ChaseCamera", {"target", any_target(s)}, {"height", vtg_number(1.7)});
    case 7:
        return MAKE(
            "PathCamera",
            {"path", vtg_object(MAKE("Path", {"points", vtg_list(points, 3)}, {"closed", vtg_bool(true)}))},
            {"speed", number(s, 0, 5)}, {"look_at", any_target(s)}, {"aim_half_life", vtg_number(0.1)});
    case 8: return MAKE("Spin", {"target", any_target(s)});
    case 9: return MAKE("RemoteCamera", {"delay", vtg_number(0.1)});
    case 10: return make_mix(s);
    case 11: return MAKE("FollowCamera", {"target", any_target(s)}, {"distance", number(s, 2, 7)});
    case 12: return MAKE("TwoShotCamera", {"a", any_target(s)}, {"b", any_place(s)}, {"offset_a", HEAD});
    case 13:
        return MAKE("ShotCamera", {"subject", any_target(s)}, {"side", number(s, -3, 3)},
                    {"half_life", vtg_number(0.2)});
    case 14: return make_animated(s);
    case 15:
        return MAKE("OrbitCamera", {"point", any_place(s)}, {"distance", number(s, 1, 8)},
                    {"yaw", number(s, -3, 3)});
    default: return MAKE("Camera2D", {"zoom", number(s, 1, 10)});
    }
}

/* Classes whose own pose may be inside a wall do not collide: nothing is promised of those. */
static void renew_camera(soak *s, int index) {
    vtg_author host = vtg_set_author(s->world, (vtg_author){s->owner, NULL, false});
    vtg_destroy(s->world, s->cameras[index]);
    vtg_id camera = s->cameras[index] = make_class(s);
    vtg_value modifier = vtg_object(make_modifier(s));
    vtg_set(s->world, modifier.id, "stage", vtg_string(pick(s, 3) ? "early" : "late"));
    vtg_set_author(s->world, host);
    bool collides = !is_a(s->world, camera, "PathCamera") && !is_a(s->world, camera, "RemoteCamera") &&
                    !is_a(s->world, camera, "Camera2D") && !is_a(s->world, camera, "AnimatedCamera");
    vtg_setting settings[] = {{"collide", vtg_bool(collides && pick(s, 8))},
                              {"fov", number(s, 0.5f, 1.4f)},
                              {"shift_x", number(s, -0.1f, 0.1f)},
                              {"dutch", number(s, -0.1f, 0.1f)},
                              {"foresight", vtg_number(0.45 * pick(s, 2))},
                              {"slide", vtg_number(0.6 * pick(s, 2))},
                              {"modifiers", vtg_list(&modifier, (size_t)pick(s, 2))}};
    if (vtg_hold(s->world, camera) != VTG_OK ||
        vtg_set_many(s->world, camera, settings, COUNT(settings)) != VTG_OK) {
        complain("%s", vtg_last_error(s->world));
        exit(2);
    }
}

static void switch_camera(soak *s) {
    static const char *const curves[] = {"smooth", "linear", "ease_in", "ease_out", "smoother"};
    vtg_id camera = pick(s, 5) ? s->cameras[pick(s, CAMERAS)] : object_in(s->world, s->view, "outgoing");
    vtg_blend blend = {sizeof blend,
                       between(s, 0.3f, 2),
                       curves[pick(s, 5)],
                       pick(s, 4) ? "line" : "orbit",
                       !pick(s, 5),
                       VTG_CLOCK_GAME,
                       NULL,
                       0,
                       pick(s, 3) ? "rotation" : "subject"};
    int way = pick(s, 5);
    /* A camera that keeps a matched position as its own must get one that is clear. */
    if (way == 0 && level_clearance(s->level, s->last.position, 1) > 0.3f)
        vtg_camera_match(s->world, camera, vtg_object(s->view));
    s->froze = way >= 2 && blend.freeze;
    if (camera) vtg_view_activate(s->world, s->view, camera, way < 2 ? NULL : &blend);
}

/* Each entry has the keys of every director's and of a Sequence's. */
static vtg_id make_behaviour(soak *s) {
    enum { ENTRIES = 3, KEYS = 6 };

    vtg_value keys[ENTRIES][2 * KEYS];
    vtg_value entries[ENTRIES];
    vtg_value cameras[ENTRIES];
    for (int i = 0; i < ENTRIES; i++) {
        cameras[i] = vtg_object(s->cameras[pick(s, CAMERAS)]);
        vtg_value each[] = {vtg_string("camera"),   cameras[i],
                            vtg_string("duration"), number(s, 0.2f, 2),
                            vtg_string("blend"),    number(s, 0.3f, 1.5f),
                            vtg_string("centre"),   any_place(s),
                            vtg_string("radius"),   number(s, 2, 20),
                            vtg_string("priority"), number(s, 0, 9)};
        entries[i] = vtg_map(memcpy(keys[i], each, sizeof each), KEYS);
    }
    vtg_value list = vtg_list(entries, ENTRIES);
    vtg_setting calm = {"min_duration", vtg_number(1)};
    vtg_value actors[] = {vtg_object(s->targets[0]), vtg_object(s->targets[1])};
    switch (pick(s, 13) / 2) {
    case 0: return MAKE("PriorityDirector", {"cameras", list}, calm);
    case 1:
        return MAKE("StateDirector", {"cameras", vtg_list(cameras, ENTRIES)}, {"param", vtg_string("state")},
                    {"blend", number(s, 0.3f, 1)});
    case 2: return MAKE("RegionDirector", {"regions", list}, calm);
    case 3: return MAKE("ClearShotDirector", {"cameras", list}, calm);
    case 6:
        return MAKE("DialogueDirector", {"actors", vtg_list(actors, 2)}, {"speaker", actors[pick(s, 2)]},
                    {"reach", vtg_number(25)});
    default: return MAKE("Sequence", {"shots", list}, {"blend_out", number(s, 0.3f, 1)});
    }
}

static void renew_behaviour(soak *s, int index) {
    vtg_destroy(s->world, s->behaviours[index]);
    vtg_id made = make_behaviour(s);
    s->behaviours[index] = made;
    if (made && (!is_a(s->world, made, "Sequence") || vtg_sequence_play(s->world, made, 0) == VTG_OK)) return;
    complain("%s", vtg_last_error(s->world));
    exit(2);
}

static void teleport(soak *s, int index) {
    s->walkers[index].position = raised(s->places[pick(s, PLACES)], -1.7f);
    s->walkers[index].velocity.y = 0;
    vtg_target_teleport(s->world, s->targets[index], s->walkers[index].position);
}

static void meddle(soak *s) {
    uint8_t packet[VTG_POSE_PACKET_SIZE];
    int roll = pick(s, 1000);
    s->froze = false;
    if (roll < 14) switch_camera(s);
    if (roll == 20 || roll == 21) renew_camera(s, pick(s, CAMERAS));
    if (roll == 22) teleport(s, pick(s, WALKERS));
    if (roll == 23) vtg_view_finish_blend(s->world, s->view);
    if (roll == 24) vtg_camera_snap(s->world, s->cameras[pick(s, CAMERAS)]);
    if (roll == 25) s->dt = 1 / between(s, 30, 144);
    if (roll == 26 || roll == 27) renew_behaviour(s, pick(s, BEHAVIOURS));
    if (roll == 28) vtg_param_set(s->world, "state", vtg_integer(1 + pick(s, 3)));
    if (roll == 29 && pick(s, 2)) vtg_sequence_skip(s->world, s->behaviours[0]);
    if (roll == 29 && pick(s, 2)) vtg_sequence_seek(s->world, s->behaviours[1], between(s, 0, 3));
    if (roll >= 30 && roll < 36)
        MAKE("Impulse", {"rotation", number(s, 0, 0.05f)},
             {"shape", vtg_string(pick(s, 2) ? "swing" : "kick")},
             {"strength", vtg_vec3_value(vtg_vec(between(s, -1, 1), between(s, -1, 1), between(s, -1, 1)))});
    if (roll >= 40 && roll < 50) vtg_push_key(s->world, "w", pick(s, 2), 0);
    if (roll >= 50 && roll < 70)
        vtg_push_axis(s->world, pick(s, 2) ? "right_x" : "right_y", between(s, -0.7f, 0.7f), 0);
    vtg_view_pack(s->world, s->view, packet);
    for (int i = 0; i < CAMERAS && s->frame % 4 == 0; i++)
        if (is_a(s->world, s->cameras[i], "RemoteCamera") && !flag_in(s->world, s->cameras[i], "live"))
            vtg_remote_receive(s->world, s->cameras[i], packet, sizeof packet);
}

static void walk(soak *s, int index) {
    body *b = &s->walkers[index];
    b->yaw += 1.5f * (float)s->dt *
                  sinf((float)fmod(vtg_time(s->world, VTG_CLOCK_GAME) * (0.4 + 0.3 * index), 2 * PI) + 0.5f) +
              0.3f * (float)s->dt;
    b->velocity = raised(vtg_scale(heading_vector(b->yaw), 5), b->velocity.y);
    body_step(b, s->world, (float)s->dt);
    if (b->position.y < s->level->triangles.min.y - 5) teleport(s, index);
    if (b->grounded && !pick(s, 100)) s->places[pick(s, PLACES)] = raised(b->position, 1.7f);
    vtg_target_set(s->world, s->targets[index], (vtg_transform){b->position, vtg_euler(b->yaw, 0, 0)});
}

static void report(const soak *s, long *count, const char *what, float amount) {
    if (++*count <= 5)
        printf("frame %ld: %s (%g) on a %s\n", s->frame, what, (double)amount,
               label_of(s->world, object_in(s->world, s->view, "camera")));
}

/* A jump is a step more than three times as fast as those on both sides, and 0.5 m or 0.5 rad more. */
static void check_motion(soak *s) {
    vtg_transform steady = property_of(s->world, s->view, "steady").transform;
    for (int i = 0; i < 2; i++) {
        s->steps[i] = s->steps[i + 1];
        s->turns[i] = s->turns[i + 1];
        s->cuts[i] = s->cuts[i + 1];
        s->pulled_in[i] = s->pulled_in[i + 1];
    }
    s->steps[2] = vtg_distance(steady.position, s->last.position);
    s->turns[2] = angle_between(steady.rotation, s->last.rotation);
    s->cuts[2] = flag_in(s->world, s->view, "cut");
    s->pulled_in[2] = 0;
    for (int i = 0; i < CAMERAS; i++) {
        vtg_value mixed = property_of(s->world, s->cameras[i], "cameras");
        for (size_t part = 0; part <= mixed.size; part++) {
            float boom = number_in(s->world, part ? mixed.items[part - 1].id : s->cameras[i], "boom_length");
            s->pulled_in[2] += fmaxf(s->booms[i][part] - boom, 0);
            s->booms[i][part] = boom;
        }
    }
    vtg_id active = object_in(s->world, s->view, "camera");
    bool is_directors_own = true; /* as a DialogueDirector's are */
    for (int i = 0; i < CAMERAS; i++) is_directors_own &= s->cameras[i] != active;
    float active_boom = number_in(s->world, active, "boom_length");
    if (is_directors_own) s->pulled_in[2] += fmaxf(s->active_boom - active_boom, 0);
    s->active_boom = active_boom;
    s->last = steady;
    s->cut_count += s->cuts[2];
    if (s->frame < 3 || s->cuts[1] || s->froze) return; /* a freeze stops dead, so its step says nothing */
    if (s->steps[1] - s->pulled_in[1] > 3 * fmaxf(s->steps[0], s->steps[2]) + 0.5f)
        report(s, &s->silent_jumps, "a jump in metres", s->steps[1]);
    if (s->turns[1] > 3 * fmaxf(s->turns[0], s->turns[2]) + 0.5f)
        report(s, &s->silent_jumps, "a jump in radians", s->turns[1]);
}

static void check_pose(soak *s) {
    vtg_transform eye = vtg_view_transform(s->world, s->view);
    vtg_quat q = eye.rotation;
    vtg_id camera = object_in(s->world, s->view, "camera");
    if (!isfinite(vtg_length(eye.position) + vtg_view_lens(s->world, s->view).fov) ||
        !(fabsf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w - 1) < 1e-3f))
        report(s, &s->not_finite, "a pose that is not finite", 0);
    bool is_new = camera != s->shown;
    s->shown = camera;
    if (!flag_in(s->world, camera, "collide")) return;
    bool gave_up = flag_in(s->world, s->view, "forced_cut");
    s->forced_cuts += gave_up;
    s->transitions += is_new && (gave_up || flag_in(s->world, s->view, "blending") ||
                                 flag_in(s->world, camera, "settling"));
    float clearance = level_clearance(s->level, eye.position, 0.3f);
    s->checked++;
    s->least_clearance = fminf(s->least_clearance, clearance);
    if (clearance < number_in(s->world, camera, "collide_radius"))
        report(s, &s->too_close, "too close to geometry", clearance);
}

static bool soak_level(level *l, long frames, uint64_t seed) {
    soak s = {vtg_world_create(NULL), l, seed, .dt = 1.0 / 60, .least_clearance = INFINITY};
    vtg_personality owner = vtg_default_personality("soak", NULL);
    vtg_class spinner = vtg_default_class("Spin", VTG_ROLE_CAMERA);
    spinner.properties = &(vtg_property){"target", VTG_KIND_PROVIDER, VTG_FOLLOWED};
    spinner.property_count = 1;
    spinner.update = spin;
    spinner.user = &s;
    s.view = vtg_default_view(s.world);
    s.owner = vtg_owner_create(s.world, &owner);
    vtg_define(s.world, &spinner);
    vtg_add_mesh(s.world, &l->triangles.corners->x, 3 * l->triangles.count, NULL, l->triangles.count);
    vtg_vec3 spawn = level_find_spawn(l, s.world);
    for (int i = 0; i < PLACES; i++) s.places[i] = raised(spawn, 1.7f);
    for (int i = 0; i < WALKERS; i++) {
        s.targets[i] = vtg_target(s.world, i ? "friend" : "player");
        s.walkers[i] = (body){spawn, .yaw = 2.0f * (float)i, .radius = 0.35f};
    }
    for (int i = 0; i < CAMERAS; i++) renew_camera(&s, i);
    vtg_view_activate(s.world, s.view, s.cameras[0], NULL);
    for (; s.frame < frames; s.frame++) {
        for (int i = 0; i < WALKERS; i++) walk(&s, i);
        meddle(&s);
        vtg_world_step(s.world, s.dt);
        check_pose(&s);
        check_motion(&s);
    }
    printf(
        "%s: %ld frames, %ld colliding, least clearance %.4f m, %ld cuts; not finite %ld, too close %ld, jumps without a cut %ld\n",
        l->path, frames, s.checked, (double)s.least_clearance, s.cut_count, s.not_finite, s.too_close,
        s.silent_jumps);
    printf("  of %ld blends and settles into a colliding camera, %ld found no way and cut\n", s.transitions,
           s.forced_cuts);
    vtg_world_destroy(s.world);
    bool finds_ways = (double)s.forced_cuts <= MOST_FORCED_CUTS * (double)s.transitions;
    return finds_ways && s.checked > frames / 4 && !s.not_finite && !s.too_close && !s.silent_jumps;
}

int main(int count, char **arguments) {
    if (count < 2) {
        complain("usage: soak FRAMES [SEED] [LEVEL...]");
        return 2;
    }
    int levels = count > 3 ? count - 3 : 2, passed = 0;
    uint64_t seed = count > 2 ? strtoull(arguments[2], NULL, 10) : 1;
    for (int i = 0; i < levels; i++) {
        level l;
        if (count <= 3) l = generated_level(seed + (uint64_t)i, 4000, i ? 5000 : 0);
        if (count > 3 && !level_load(&l, arguments[3 + i], 0, true)) return 1;
        passed += soak_level(&l, strtol(arguments[1], NULL, 10) / levels, seed + (uint64_t)i);
        level_free(&l);
    }
    printf("%d passed, %d failed\n", passed, levels - passed);
    return passed < levels;
}
