/* vantage check: plays a script briefly, and then compares it with itself at two frame rates. */
#include "commands/commands.h"
#include "game/autopilot.h"
#include "game/session.h"

/* Frames at 30 and 144 fps end together six times a second. Input changes only then. */
enum { BEATS_PER_SECOND = 6, BEATS = 16 * BEATS_PER_SECOND, BEATS_PER_SWITCH = 4 * BEATS_PER_SECOND };

#define TOLERATED_METRES 0.05f
#define TOLERATED_RADIANS (PI / 180)

static void move_targets(vtg_world *world, float t) {
    static const char *const names[] = {"player", "player2", "car", "enemy1", "enemy2", "enemy3"};
    for (size_t i = 0; i < COUNT(names); i++) {
        float yaw = 0.3f * t + 0.4f * sinf(0.8f * t) + (float)i;
        vtg_vec3 place = vtg_scale(heading_vector(yaw - PI / 2), 12 + 2 * (float)i);
        vtg_target_set(world, vtg_target(world, names[i]), (vtg_transform){place, vtg_euler(yaw, 0, 0)});
    }
    vtg_target_set(world, vtg_target(world, "hero"),
                   (vtg_transform){{900 + 500 * sinf(t / 2), 600 + 100 * sinf(t), 0}, {0, 0, 0, 1}});
}

static void play_beat(session *s, int beat, int fps) {
    if (beat == 0) {
        move_targets(s->world, 0);
        session_step(s, 0);
    }
    if (beat && beat % BEATS_PER_SWITCH == 0) {
        press_switch_key(s->world);
        session_step(s, 0);
    }
    if (beat % 9 == 3) vtg_push_axis(s->world, "right_x", beat % 2 ? 0.4f : 0, 0);
    for (int frame = 1; frame <= fps / BEATS_PER_SECOND; frame++) {
        move_targets(s->world, (float)beat / BEATS_PER_SECOND + (float)frame / (float)fps);
        session_step(s, 1.0 / fps);
    }
}

/* A timer fires at a frame's end, so paths may part for a moment. A mistake keeps them apart. */
static void compare_rates(const options *o, session *slow, session *fast) {
    char camera[256] = "";
    float metres = 0, radians = 0;
    int apart = 0, longest = 0;
    for (int beat = 0; beat < BEATS; beat++) {
        play_beat(slow, beat, 30);
        play_beat(fast, beat, 144);
        vtg_transform a = vtg_view_transform(slow->world, slow->view);
        vtg_transform b = vtg_view_transform(fast->world, fast->view);
        vtg_lens lens = vtg_view_lens(slow->world, slow->view);
        float gap = vtg_distance(a.position, b.position);
        float turn = fmaxf(angle_between(a.rotation, b.rotation),
                           fabsf(lens.fov - vtg_view_lens(fast->world, fast->view).fov));
        bool parted = gap > TOLERATED_METRES + lens.ortho_height / 200 || turn > TOLERATED_RADIANS;
        apart = !parted ? 0 : apart + !flag_in(slow->world, slow->view, "blending");
        if (parted) {
            metres = fmaxf(metres, gap);
            radians = fmaxf(radians, turn);
        }
        if (apart > longest) {
            longest = apart;
            snprintf(camera, sizeof camera, "%s",
                     label_of(slow->world, object_in(slow->world, slow->view, "camera")));
        }
    }
    if (longest < 2 * BEATS_PER_SECOND) return;
    fprintf(
        stderr,
        "%s: warning: the camera '%s' depends on the frame rate: at 30 and 144 fps its paths part by up to %.2f m and %.1f degrees.\n"
        "Look for a step that leaves out dt, such as x + (goal - x) * 0.1. vt.follow is exact for a moving goal, and vt.damp for a still one.\n",
        o->script, camera, (double)metres, (double)(radians * 180 / PI));
}

bool command_check(const options *o, level *l) {
    session s, slow = {0}, fast = {0};
    autopilot pilot = autopilot_start(o->seed, NULL);
    if (!session_play(&s, o, l, stdout)) return false;
    for (int frame = 0; frame < 16 * 60; frame++) {
        autopilot_step(&pilot, s.world, 1.0 / 60);
        session_step(&s, 1.0 / 60);
    }
    session_close(&s);
    if (s.faults) return false;
    if (session_play(&slow, o, NULL, NULL) && session_play(&fast, o, NULL, NULL))
        compare_rates(o, &slow, &fast);
    session_close(&slow);
    session_close(&fast);
    if (slow.faults || fast.faults) {
        fprintf(stderr, "%s\n", slow.faults ? slow.error : fast.error);
        return false;
    }
    printf("%s: no faults\n", o->script);
    return true;
}
