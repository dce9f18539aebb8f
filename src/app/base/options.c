#include "base/options.h"

#include <errno.h>
#include <getopt.h>

static const char usage[] =
    "Usage: vantage COMMAND [OPTIONS]\n"
    "\n"
    "  view [SCRIPT]          the playground in a window, with hot reload\n"
    "  run [SCRIPT]           the same without a window, on autopilot\n"
    "  survey [SCRIPT]        play all of a level's floor, and map where the camera does badly\n"
    "  check SCRIPT           report a script's faults, and motion that depends on the frame rate\n"
    "  replay FILE [SCRIPT]   play a recording, through the same script or another\n"
    "  new FILE               write a starter personality\n"
    "  import FILE.glb        write a glTF's cameras as a Lua module\n"
    "\n"
    "view, run, replay, survey:\n"
    "  --level FILE           an OBJ, glTF, GLB or FBX level, in place of the playground\n"
    "  --scale N              metres per unit of the level (an FBX's own unit, else 1)\n"
    "  --report FILE.html     charts and findings, in one page\n"
    "  --set NAME.PROPERTY=V  overrides a named object. For run and replay, V,V... gives a row for each\n"
    "view, run, replay:\n"
    "  --seconds N            stop after this long (run: 20)\n"
    "  --trace FILE           the view in every frame, as CSV; - for stdout\n"
    "  --screenshot FILE.png  the last frame\n"
    "  --size WxH             of the picture (1280x720)\n"
    "  --show LIST            any of help,debug,outside,panel,split, or none (help)\n"
    "view, run:\n"
    "  --spawn X,Y,Z          where the player starts\n"
    "  --seed N               for the autopilot and math.random (1)\n"
    "  --fps N                frames per second (run: 60; view: a cap)\n"
    "  --record FILE          record the play\n"
    "  --trial X,Y,Z,H,T      plays one of a survey's runs: from a place, on a heading, with a turn\n"
    "run, replay:\n"
    "  --stick                moves the player by the stick and the picture, so the camera can steer them\n"
    "survey:\n"
    "  --fail-over LIST       limits such as lunges=5,cramped=3,hidden=1: a minute, and percent of frames\n"
    "replay:\n"
    "  --against OTHER.lua    compare a second script on the same play\n"
    "  --window               loop it in a window, with hot reload\n"
    "  --from T, --to T       the seconds to loop, or to trace and report\n"
    "import:\n"
    "  --output FILE.lua      where to write it\n"
    "  --animation NAME       which to take, of several for one camera; or its number\n"
    "  --watch                do it again on each export\n"
    "\n"
    "Exit status: 0 success, 1 a fault in a script or file or a limit passed, 2 wrong usage.\n";

static const char *const commands[] = {"view", "run", "survey", "check", "replay", "new", "import"};

const char *const flaw_names[FLAW_COUNT] = {"lunges", "cramped", "hidden"};

enum {
    LEVEL,
    SCALE,
    REPORT,
    SET,
    SECONDS,
    TRACE,
    SCREENSHOT,
    SIZE,
    SHOW,
    SPAWN,
    SEED,
    FPS,
    RECORD,
    TRIAL,
    STICK,
    FAIL_OVER,
    AGAINST,
    FROM,
    TO,
    WINDOW,
    OUTPUT,
    ANIMATION,
    WATCH,
    HELP,
    FLAG_COUNT
};

/* Sets of commands. */
enum { PLAYING = 1 << VIEW | 1 << RUN, FILMING = PLAYING | 1 << REPLAY, IN_A_LEVEL = FILMING | 1 << SURVEY };

static const struct {
    const char *name;
    unsigned commands;
    bool is_bare; /* it takes no value */
} flags[FLAG_COUNT] = {
    [LEVEL] = {"level", IN_A_LEVEL},
    [SCALE] = {"scale", IN_A_LEVEL},
    [REPORT] = {"report", IN_A_LEVEL},
    [SET] = {"set", IN_A_LEVEL},
    [SECONDS] = {"seconds", FILMING},
    [TRACE] = {"trace", FILMING},
    [SCREENSHOT] = {"screenshot", FILMING},
    [SIZE] = {"size", FILMING},
    [SHOW] = {"show", FILMING},
    [SPAWN] = {"spawn", PLAYING},
    [SEED] = {"seed", PLAYING},
    [FPS] = {"fps", PLAYING},
    [RECORD] = {"record", PLAYING},
    [TRIAL] = {"trial", PLAYING},
    [STICK] = {"stick", 1 << RUN | 1 << REPLAY, true},
    [FAIL_OVER] = {"fail-over", 1 << SURVEY},
    [AGAINST] = {"against", 1 << REPLAY},
    [FROM] = {"from", 1 << REPLAY},
    [TO] = {"to", 1 << REPLAY},
    [WINDOW] = {"window", 1 << REPLAY, true},
    [OUTPUT] = {"output", 1 << IMPORT},
    [ANIMATION] = {"animation", 1 << IMPORT},
    [WATCH] = {"watch", 1 << IMPORT, true},
    [HELP] = {"help", 0, true},
};

/* `count` numbers with `separator` between them. */
static bool parse_numbers(int flag, const char *text, char separator, double low, double high, double *out,
                          int count) {
    static const char *const forms[] = {
        [1] = "a number", [2] = "WxH, each", [3] = "X,Y,Z, each", [5] = "X,Y,Z,H,T, each"};
    const char *at = text;
    for (int i = 0; i < count; i++) {
        char *end;
        out[i] = strtod(at, &end);
        if (end == at || *end != (i + 1 < count ? separator : 0) || !(out[i] >= low && out[i] <= high))
            return complain("--%s: expected %s from %g to %g, got '%s'", flags[flag].name, forms[count], low,
                            high, text);
        at = end + 1;
    }
    return true;
}

static bool parse_show(const char *text, unsigned *bits) {
    static const char *const names[] = {"help", "debug", "outside", "panel", "split", "none"};
    *bits = 0;
    for (const char *at = text; *at; at += *at == ',') {
        size_t length = strcspn(at, ","), i = 0;
        while (i < COUNT(names) && (strlen(names[i]) != length || strncmp(at, names[i], length) != 0)) i++;
        if (i == COUNT(names))
            return complain("--show: expected help, debug, outside, panel, split or none, got '%s'", text);
        *bits |= 1u << i;
        at += length;
    }
    return true;
}

static bool parse_seed(const char *text, uint64_t *seed) {
    char *end;
    errno = 0;
    *seed = strtoull(text, &end, 10);
    return (*text >= '0' && *text <= '9' && !*end && !errno) ||
           complain("--seed: expected a whole number, 0 or more, got '%s'", text);
}

static bool parse_limits(const char *text, double limits[FLAW_COUNT]) {
    for (const char *at = text;; at++) {
        size_t length = strcspn(at, "="), i = 0;
        while (i < FLAW_COUNT && (strlen(flaw_names[i]) != length || strncmp(at, flaw_names[i], length) != 0))
            i++;
        char *end = NULL;
        if (i < FLAW_COUNT && at[length]) limits[i] = strtod(at + length + 1, &end);
        if (!end || end == at + length + 1 || !(limits[i] >= 0) || (*end && *end != ','))
            return complain("--fail-over: expected a list such as lunges=5,cramped=3,hidden=1, got '%s'",
                            text);
        if (!*end) return true;
        at = end;
    }
}

static bool take_flag(options *o, int flag, const char *text) {
    double n[5] = {0};
    if (!(flags[flag].commands >> o->command & 1))
        return complain("%s does not take --%s", commands[o->command], flags[flag].name);
    switch (flag) {
    case LEVEL: o->level = text; return true;
    case TRACE: o->trace = text; return true;
    case REPORT: o->report = text; return true;
    case SCREENSHOT: o->screenshot = text; return true;
    case RECORD: o->record = text; return true;
    case AGAINST: o->against = text; return true;
    case OUTPUT: o->output = text; return true;
    case ANIMATION: o->animation = text; return true;
    case WATCH: return o->watch = true;
    case STICK: return o->stick = true;
    case SET: return overrides_add(&o->overrides, text);
    case FAIL_OVER: return parse_limits(text, o->limits);
    case TRIAL:
        if (!parse_numbers(flag, text, ',', -1e6, 1e6, n, 5)) return false;
        o->trial = (trial_plan){{(float)n[0], (float)n[1], (float)n[2]}, (float)n[3], (float)n[4]};
        return o->has_trial = true;
    case SCALE: return parse_numbers(flag, text, 0, 1e-6, 1e6, &o->scale, 1);
    case SECONDS: return parse_numbers(flag, text, 0, 1e-3, 1e6, &o->seconds, 1);
    case FPS: return parse_numbers(flag, text, 0, 1, 10000, &o->fps, 1);
    case FROM: return parse_numbers(flag, text, 0, 0, 1e9, &o->from, 1);
    case TO: return parse_numbers(flag, text, 0, 0, 1e9, &o->to, 1);
    case SEED: return parse_seed(text, &o->seed);
    case SHOW: return parse_show(text, &o->show);
    case SIZE:
        if (!parse_numbers(flag, text, 'x', 64, 8192, n, 2)) return false;
        o->width = (int)n[0];
        o->height = (int)n[1];
        return true;
    case SPAWN:
        if (!parse_numbers(flag, text, ',', -1e6, 1e6, n, 3)) return false;
        o->spawn = vtg_vec((float)n[0], (float)n[1], (float)n[2]);
        o->has_spawn = true;
        return true;
    default: return o->window = true;
    }
}

static bool check_rows(const options *o) {
    if (overrides_rows(&o->overrides) == 1) return true;
    if (o->window || (o->command != RUN && o->command != REPLAY))
        return complain("--set: only run and replay, with no window, take several values");
    if (o->trace || o->report || o->screenshot || o->record || o->against)
        return complain(
            "--set with several values gives only a table. Choose one value for a file or for --against");
    return true;
}

static bool take_files(options *o, int count, char **files) {
    int most = o->command == REPLAY ? 2 : 1;
    if (count > most) return complain("'%s' is one argument too many", files[most]);
    if (!count && o->command >= CHECK) return complain("%s needs a file", commands[o->command]);
    if (o->command == IMPORT) {
        o->model = *files;
        return o->output || complain("import needs --output FILE.lua");
    }
    if (o->command == REPLAY) {
        o->recording = *files++;
        count--;
    }
    if (count) o->script = *files;
    if (o->scale != 0 && !o->level && o->command != REPLAY) return complain("--scale needs --level");
    if (o->window && (o->against || o->trace || o->report))
        return complain("--window does not go with --against, --trace or --report");
    if (o->command == SURVEY && !o->report) return complain("survey needs --report FILE.html");
    if (!check_rows(o)) return false;
    return o->from < o->to || complain("--from must be before --to");
}

static int wrong_usage(void) {
    fputs("Try 'vantage --help'.\n", stderr);
    return EXIT_USAGE;
}

int options_parse(int count, char **arguments, options *o) {
    *o = (options){.seed = 1,
                   .to = 1e9,
                   .width = 1280,
                   .height = 720,
                   .show = SHOW_HELP,
                   .limits = {INFINITY, INFINITY, INFINITY}};
    if (count < 2) {
        fputs(usage, stderr);
        return EXIT_USAGE;
    }
    const char *word = arguments[1];
    if (!strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help")) {
        fputs(usage, stdout);
        return 0;
    }
    if (!strcmp(word, "--version")) {
        puts("vantage " VTG_VERSION);
        return 0;
    }
    while (o->command < COUNT(commands) && strcmp(commands[o->command], word) != 0) o->command++;
    if (o->command == COUNT(commands)) {
        const char *nearest = vtg_nearest_name(word, commands, COUNT(commands));
        nearest ? complain("there is no command '%s'; did you mean '%s'?", word, nearest)
                : complain("there is no command '%s'", word);
        return wrong_usage();
    }

    struct option known[FLAG_COUNT + 1] = {{0}};
    for (int i = 0; i < FLAG_COUNT; i++)
        known[i] = (struct option){flags[i].name, !flags[i].is_bare, NULL, i};
    for (int flag; (flag = getopt_long(count - 1, arguments + 1, ":h", known, NULL)) != -1;) {
        if (flag == HELP || flag == 'h') {
            fputs(usage, stdout);
            return 0;
        }
        if (flag == '?' || flag == ':')
            complain(flag == ':' ? "%s needs a value" : "there is no option %s", arguments[optind]);
        if (flag > HELP || !take_flag(o, flag, optarg)) return wrong_usage();
    }
    return take_files(o, count - 1 - optind, arguments + 1 + optind) ? -1 : wrong_usage();
}
