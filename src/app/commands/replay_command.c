/* vantage replay, without a window. */
#include "commands/commands.h"
#include "render/picture.h"
#include "report/outputs.h"

static void tell_difference(const options *o, const session *s, bool same_script) {
    if (!s->first_difference)
        fputs("  recording        every frame is identical\n", talk_stream(o));
    else if (!same_script || o->overrides.count)
        fprintf(talk_stream(o), "  recording        made with %s; they part at frame %ld\n",
                same_script ? "other values" : "another script", s->first_difference);
    else
        complain(
            "warning: frame %ld differs from the recording, though the script is the same. Likely causes:\n"
            "  - the script depends on the order of pairs(), on os.time or os.clock, or on an address\n"
            "  - a module that it requires, or the level, has changed\n"
            "  - it was reloaded, restarted or given console commands while recording\n"
            "  - the recording is from another build or another kind of machine",
            s->first_difference);
}

static bool tell_ending(const options *o, const session *s) {
    if (s->status == VTG_REPLAY_FAILED) return complain("%s: %s", o->recording, vtg_last_error(s->world));
    if (s->status == VTG_REPLAY_CUT)
        complain("warning: %s is cut short or damaged, and was played up to its last whole frame, %ld",
                 o->recording, s->frames);
    return true;
}

/* The furthest that the two eyes got from each other, and with --stick the player from the recorded one. */
typedef struct gaps {
    float eyes, players;
} gaps;

static vtg_vec3 player_in(const session *s) {
    return property_of(s->world, vtg_find(s->world, "player"), "transform").transform.position;
}

/* The first frame has been played. */
static gaps play(const options *o, outputs *out, session *s, session *rival, study *rivals) {
    double end = o->seconds != 0 ? fmin(o->to, o->from + o->seconds) : o->to;
    gaps apart = {0};
    do {
        if (rivals) session_replay_step(rival);
        if (s->frames % 256 == 0) outputs_progress(out, session_progress(s));
        if (session_time(s) < o->from) continue;
        outputs_frame(out, s);
        if (s->source) apart.players = fmaxf(apart.players, vtg_distance(player_in(s), player_in(s->source)));
        if (rivals) {
            study_frame(rivals, rival);
            apart.eyes =
                fmaxf(apart.eyes, vtg_distance(rivals->now.eye.position, out->study->now.eye.position));
        }
    } while (session_time(s) < end - 1e-9 && session_replay_step(s));
    return apart;
}

bool command_replay(const options *o, level *l, bool same_script) {
    session s, rival = {0};
    outputs out;
    if (!session_replay(&s, o, o->script, l, talk_stream(o))) return false;
    bool good = session_replay_step(&s) || complain("%s: the recording has no whole frame", o->recording);
    good = good && (!o->against || session_replay(&rival, o, o->against, l, talk_stream(o))) &&
           outputs_open(&out, o, &s, o->against ? &rival : NULL);
    if (good) {
        study *rivals = o->against ? study_new(o->against, o) : NULL;
        gaps apart = play(o, &out, &s, &rival, rivals);
        good = tell_ending(o, &s);
        outputs_summarise(&out, &s, rivals);
        if (o->stick && !outputs_are_rows(o))
            fprintf(talk_stream(o), "  recording        the player strays up to %.2f m from its path\n",
                    (double)apart.players);
        else if (!outputs_are_rows(o))
            tell_difference(o, &s, same_script);
        if (rivals) {
            print_summary(talk_stream(o), rivals, &rival);
            fprintf(talk_stream(o), "  furthest apart   %.3f m\n", (double)apart.eyes);
        }
        if (o->screenshot) good &= picture_without_window(&s, o, out.files[SCREENSHOT_FILE].file);
        good = outputs_close(&out, &s, rivals ? &rival : NULL, good && !s.faults && !rival.faults);
        free(rivals);
    }
    session_close(&s);
    session_close(&rival);
    return good && !s.faults && !rival.faults;
}
