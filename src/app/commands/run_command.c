/* vantage run: the game on autopilot, without a window. */
#include "commands/commands.h"
#include "game/autopilot.h"
#include "game/trial.h"
#include "render/picture.h"
#include "report/outputs.h"

bool command_run(const options *o, level *l) {
    session s;
    outputs out;
    if (!session_play(&s, o, l, talk_stream(o))) return false;
    if (!outputs_open(&out, o, &s, NULL)) {
        session_close(&s);
        return false;
    }

    double fps = o->fps != 0 ? o->fps : 60;
    double frames = fmax(round((o->seconds != 0 ? o->seconds : o->has_trial ? TRIAL_SECONDS : 20) * fps), 1);
    autopilot pilot = autopilot_start(o->seed, level_floors(l, s.world));
    pilot.is_slow = o->stick;
    trial run = {0};
    if (o->has_trial) trial_begin(&run, &s.game, o->trial);
    game_split(s.world, o->show & SHOW_SPLIT);
    game_lay_out(s.world, o->width, o->height);
    while ((double)s.frames < frames) {
        if (o->has_trial)
            trial_loop(&run, &s.game, 1 / fps);
        else
            autopilot_step(&pilot, s.world, 1 / fps);
        session_step(&s, 1 / fps);
        outputs_frame(&out, &s);
        outputs_progress(&out, (double)s.frames / frames);
    }
    autopilot_free(&pilot);
    outputs_summarise(&out, &s, NULL);
    bool good = !o->screenshot || picture_without_window(&s, o, out.files[SCREENSHOT_FILE].file);
    good = outputs_close(&out, &s, NULL, good && !s.faults);
    session_close(&s);
    return good && !s.faults;
}
