/* Usage: soak FRAMES [SEED] [LEVEL...]. With no level it generates its own. */
#include "soak.h"
#include "../generated_level.h"

/* The share of blends and settles into a colliding camera that may find no way past a wall, and cut. */
#define MOST_FORCED_CUTS 0.025
#define BAD_LUCK 3 /* more of them, since a short run is a small sample */

static vtg_result spin(void *user, vtg_update *update) {
    const soak *s = user;
    vtg_transform target;
    update->answered = pose_of(s->world, object_in(s->world, update->self, "target"), &target);
    if (!update->answered) return VTG_OK;
    vtg_vec3 way = heading_vector((float)fmod(vtg_time(s->world, VTG_CLOCK_GAME), 2 * PI));
    update->pivot = raised(target.position, 1.7f);
    update->has_pivot = true;
    update->transform =
        vtg_look_at(vtg_along(raised(update->pivot, 1), way, 4), update->pivot, vtg_vec(0, 1, 0));
    return VTG_OK;
}

static vtg_result lift(void *user, vtg_update *update) {
    update->transform.position = raised(update->transform.position, 0.3f);
    return VTG_OK;
}

/* A camera of the host's, one that extends a built-in one, and a modifier. They are drawn as the others are.
 */
static void define_classes(soak *s) {
    vtg_class spinner = vtg_default_class("Spin", VTG_ROLE_CAMERA);
    spinner.properties = &(vtg_property){"target", VTG_KIND_PROVIDER, VTG_FOLLOWED};
    spinner.property_count = 1;
    spinner.update = spin;
    spinner.user = s;
    vtg_define(s->world, &spinner);

    vtg_class raised_camera = vtg_default_class("Raised", VTG_ROLE_CAMERA);
    raised_camera.extends = "FollowCamera";
    raised_camera.update = lift;
    vtg_define(s->world, &raised_camera);

    vtg_class lifter = vtg_default_class("Lift", VTG_ROLE_MODIFIER);
    lifter.update = lift;
    vtg_define(s->world, &lifter);
}

static vtg_id any_camera(soak *s) { return s->cameras[pick(s, CAMERAS)]; }

static void renew_camera(soak *s, int index) {
    vtg_destroy(s->world, s->cameras[index]);
    s->cameras[index] = draw_object(s, VTG_ROLE_CAMERA);
    vtg_set(s->world, s->cameras[index], "collide", vtg_bool(pick(s, 6)));
    vtg_hold(s->world, s->cameras[index]);
}

static void renew_any_camera(soak *s) { renew_camera(s, pick(s, CAMERAS)); }

static void renew_behaviour(soak *s) {
    vtg_id *each = &s->behaviours[pick(s, BEHAVIOURS)];
    vtg_destroy(s->world, *each);
    *each = draw_object(s, VTG_ROLE_BEHAVIOUR);
    if (vtg_method_of(s->world, *each, "play")) vtg_call(s->world, *each, "play", NULL, 0, NULL);
    if (is_a(s->world, *each, "DialogueDirector") && pick(s, 4))
        vtg_destroy(s->world, *each); /* it keeps the view */
}

/* A clip needs a past, which a behaviour that has just been drawn has not. */
static void show_replay(soak *s) {
    vtg_value cast[] = {vtg_object(s->targets[0]), vtg_object(s->targets[1])};
    vtg_id history = vtg_find(s->world, "history");
    if (!history) {
        history =
            vtg_create(s->world, "History",
                       (vtg_setting[]){{"name", vtg_string("history")}, {"targets", vtg_list(cast, 2)}}, 2);
        vtg_create(s->world, "ReplayDirector",
                   (vtg_setting[]){{"name", vtg_string("replay")},
                                   {"history", vtg_object(history)},
                                   {"subject", cast[0]}},
                   3);
    }
    vtg_id director = vtg_find(s->world, "replay");
    double newest = property_of(s->world, history, "newest").number;
    vtg_set(s->world, director, "other", pick(s, 2) ? cast[1] : vtg_nil());
    vtg_value clip[] = {vtg_number(newest - between(s, 0.1f, 4)), vtg_number(newest),
                        vtg_number(between(s, 0.7f, 2))};
    vtg_call(s->world, director, "play", clip, 3, NULL);
}

static void switch_camera(soak *s) {
    vtg_id camera = pick(s, 5) ? any_camera(s) : object_in(s->world, s->view, "outgoing");
    int way = pick(s, 5);
    if (way == 0) vtg_camera_match(s->world, camera, vtg_object(s->view));
    vtg_value arguments[] = {vtg_object(camera), way < 2 ? vtg_nil() : draw_blend(s)};
    if (camera) vtg_call(s->world, s->view, "activate", arguments, 2, NULL);
}

static void put_anywhere(soak *s, int index) {
    s->walkers[index].position = raised(s->places[pick(s, PLACES)], -1.7f);
    s->walkers[index].velocity.y = 0;
}

static void teleport(soak *s, int index) {
    put_anywhere(s, index);
    body *b = &s->walkers[index];
    if (pick(s, 2)) {
        vtg_target_teleport(s->world, s->targets[index], b->position);
        return;
    }
    b->yaw = between(s, -PI, PI);
    vtg_target_portal(s->world, s->targets[index], (vtg_transform){b->position, vtg_euler(b->yaw, 0, 0)});
}

static void teleport_anyone(soak *s) { teleport(s, pick(s, WALKERS)); }

/* The game moves a target far, and does not say so. */
static void leap(soak *s) { put_anywhere(s, pick(s, WALKERS)); }

static vtg_id any_object(soak *s) {
    vtg_id shown = object_in(s->world, s->view, "camera");
    vtg_value modifiers = property_of(s->world, shown, "modifiers");
    switch (pick(s, 6)) {
    case 0: return shown;
    case 1: return modifiers.size ? modifiers.items[0].id : any_camera(s);
    case 2: return pick(s, 2) ? s->view : object_in(s->world, s->view, "direction_cursor");
    case 3: return s->behaviours[pick(s, BEHAVIOURS)];
    default: return s->recent[pick(s, RECENT)];
    }
}

static void edit(soak *s) { draw_edit(s, any_object(s)); }

static void call(soak *s) { draw_call(s, pick(s, 3) ? any_object(s) : s->view); }

static void change_person(soak *s) { vtg_set(s->world, s->view, "first_person", vtg_bool(!pick(s, 6))); }

static void change_frame_rate(soak *s) { s->dt = 1 / between(s, 30, 144); }

static void change_time_scale(soak *s) { vtg_set_time_scale(s->world, pick(s, 4) ? 1 : 0.3 * pick(s, 2)); }

static void change_state(soak *s) {
    vtg_param_set(s->world, "state", vtg_integer(1 + pick(s, 3)));
    vtg_param_set(s->world, "flag", vtg_bool(pick(s, 2)));
}

static void shake(soak *s) { draw_object(s, 0); }

static void press(soak *s) {
    static const char *const keys[] = {"w", "a", "mouse_left", "mouse_right"};
    vtg_push_key(s->world, keys[pick(s, COUNT(keys))], pick(s, 2), 0);
}

static void push_stick(soak *s) {
    const char *axis = pick(s, 2) ? "right_x" : "right_y";
    vtg_push_axis(s->world, axis, between(s, -0.7f, 0.7f), 0);
}

static void turn_wheel(soak *s) {
    vtg_push_wheel(s->world, pick(s, 2) ? 1 : -1, 0);
    s->wheeled_in = s->frame;
}

static void land_or_lift_finger(soak *s) {
    int index = pick(s, 2);
    vtg_vec3 *at = &s->fingers[index];
    *at = vtg_vec(300 + 600 * (float)index, 360, at->z == 0 && pick(s, 2));
    vtg_push_touch(s->world, index, at->z > 0 ? VTG_TOUCH_DOWN : VTG_TOUCH_UP, at->x, at->y, 0);
}

/* The hand moves steadily, since a flick of it is the player's own jump. */
static void move_hand(soak *s) {
    float pixels = 100 * (float)s->dt * sinf((float)fmod(vtg_time(s->world, VTG_CLOCK_REAL), 2 * PI));
    vtg_push_mouse(s->world, pixels, pixels / 3, 640, 360, 0);
    vtg_push_look(s->world, pixels / 1000, 0, 1);
    vtg_push_gyro(s->world, vtg_vec(pixels / 20, pixels / 10, 0), vtg_vec(0, -1, 0), 1);
    for (int index = 0; index < 2; index++) {
        vtg_vec3 *at = &s->fingers[index];
        at->x += index ? pixels : -pixels / 2;
        if (at->z > 0) vtg_push_touch(s->world, index, VTG_TOUCH_MOVE, at->x, at->y, 0);
    }
}

static void send_packets(soak *s) {
    uint8_t packet[VTG_POSE_PACKET_SIZE];
    vtg_view_pack(s->world, s->view, packet);
    for (int i = 0; i < CAMERAS && s->frame % 4 == 0; i++)
        if (is_a(s->world, s->cameras[i], "RemoteCamera") && !flag_in(s->world, s->cameras[i], "live"))
            vtg_remote_receive(s->world, s->cameras[i], packet, sizeof packet);
}

/* Mishaps come together far more often than chance would have it. */
static void meddle(soak *s) {
    static const struct {
        void (*act)(soak *s);
        int in_a_thousand;
    } acts[] = {{switch_camera, 12},
                {renew_any_camera, 3},
                {renew_behaviour, 2},
                {show_replay, 1},
                {teleport_anyone, 2},
                {leap, 2},
                {edit, 12},
                {call, 6},
                {change_person, 1},
                {change_frame_rate, 1},
                {change_time_scale, 1},
                {change_state, 1},
                {shake, 4},
                {press, 10},
                {push_stick, 20},
                {turn_wheel, 2},
                {land_or_lift_finger, 4}};

    int roll = pick(s, 1000);
    for (size_t i = 0; i < COUNT(acts); i++) {
        roll -= acts[i].in_a_thousand;
        if (roll >= 0) continue;
        acts[i].act(s);
        if (!pick(s, 8)) acts[pick(s, 8)].act(s);
        break;
    }
}

static void walk(soak *s, int index) {
    body *b = &s->walkers[index];
    float dt = (float)(s->dt * vtg_time_scale(s->world));
    double phase = fmod(vtg_time(s->world, VTG_CLOCK_GAME) * (0.4 + 0.3 * index), 2 * PI);
    b->yaw += (1.5f * sinf((float)phase + 0.5f) + 0.3f) * dt;
    b->velocity = raised(vtg_scale(heading_vector(b->yaw), 5), b->velocity.y);
    if (dt > 0) body_step(b, s->world, dt);
    if (b->position.y < s->level->triangles.min.y - 5) teleport(s, index);
    if (b->grounded && !pick(s, 100)) s->places[pick(s, PLACES)] = raised(b->position, 1.7f);
    vtg_target_set(s->world, s->targets[index], (vtg_transform){b->position, vtg_euler(b->yaw, 0, 0)});
}

static void set_up(soak *s) {
    const level *l = s->level;
    vtg_personality owner = vtg_default_personality("soak", NULL);
    s->view = vtg_default_view(s->world);
    s->owner = vtg_owner_create(s->world, &owner);
    define_classes(s);
    vtg_add_mesh(s->world, &l->triangles.corners->x, 3 * l->triangles.count, NULL, l->triangles.count);
    vtg_vec3 spawn = level_find_spawn(s->level, s->world);
    for (int i = 0; i < PLACES; i++) s->places[i] = raised(spawn, 1.7f);
    for (int i = 0; i < WALKERS; i++) {
        s->targets[i] = vtg_target(s->world, i ? "friend" : "player");
        s->walkers[i] = (body){spawn, .yaw = 2.0f * (float)i, .radius = 0.35f};
    }
    vtg_set_author(s->world, (vtg_author){s->owner, NULL, false});
    for (int i = 0; i < CAMERAS; i++) renew_camera(s, i);
}

static bool soak_level(level *l, long frames, uint64_t seed) {
    static soak s;
    s = (soak){vtg_world_create(NULL), l, seed, .dt = 1.0 / 60, .found.least_clearance = INFINITY};
    set_up(&s);
    for (; s.frame < frames; s.frame++) {
        for (int i = 0; i < WALKERS; i++) walk(&s, i);
        meddle(&s);
        move_hand(&s);
        send_packets(&s);
        vtg_world_step(s.world, s.dt);
        check_frame(&s);
    }
    vtg_world_destroy(s.world);

    const findings *found = &s.found;
    printf("%s: %ld frames, %ld colliding, least room beyond the radius %.4f m, %ld cuts\n", l->path, frames,
           found->checked, (double)found->least_clearance, found->cuts);
    printf("  not finite %ld, too close %ld, jumps without a cut %ld\n", found->not_finite, found->too_close,
           found->silent_jumps);
    printf("  of %ld blends and settles into a colliding camera, %ld found no way and cut\n",
           found->transitions, found->forced_cuts);
    bool finds_ways = (double)found->forced_cuts <= MOST_FORCED_CUTS * (double)found->transitions + BAD_LUCK;
    return finds_ways && found->checked > frames / 4 && !found->not_finite && !found->too_close &&
           !found->silent_jumps;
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
