/* vantage run: the game on autopilot, without a window. */
#include "commands/commands.h"
#include "game/autopilot.h"
#include "render/picture.h"
#include "report/outputs.h"

bool command_run(const options *o, level *l) {
    session s;
    outputs out;
    if (!session_play(&s, o, l, talk_stream(o))) return false;
    if (!outputs_open(&out, o)) {
        session_close(&s);
        return false;
    }
    bool good = !o->record || session_record(&s, o->record);
    double fps = o->fps != 0 ? o->fps : 60;
    double frames = fmax(round((o->seconds != 0 ? o->seconds : 20) * fps), 1);
    autopilot pilot = autopilot_start(o->seed);
    game_split(s.world, o->show & SHOW_SPLIT);
    game_lay_out(s.world, o->width, o->height);
    while (good && (double)s.frames < frames) {
        autopilot_step(&pilot, s.world, 1 / fps);
        session_step(&s, 1 / fps);
        outputs_frame(&out, &s);
        outputs_progress(&out, (double)s.frames / frames);
    }
    good &= outputs_close(&out, &s, NULL);
    if (o->screenshot) good &= picture_without_window(&s, o);
    good &= session_close(&s);
    return good && !s.faults;
}
