#include "base/options.h"

#include <errno.h>
#include <getopt.h>

static const char usage[] =
    "Usage: vantage COMMAND [OPTIONS]\n"
    "\n"
    "  view [SCRIPT]          the playground in a window, with hot reload\n"
    "  run [SCRIPT]           the same without a window, on autopilot\n"
    "  check SCRIPT           report a script's faults, and motion that depends on the frame rate\n"
    "  replay FILE [SCRIPT]   play a recording, through the same script or another\n"
    "  new FILE               write a starter personality\n"
    "  import FILE.glb        write a glTF's cameras as a Lua module\n"
    "\n"
    "view, run, replay:\n"
    "  --level FILE           an OBJ, glTF, GLB or FBX level, in place of the playground\n"
    "  --scale N              metres per unit of the level (an FBX's own unit, else 1)\n"
    "  --seconds N            stop after this long (run: 20)\n"
    "  --trace FILE           the view in every frame, as CSV; - for stdout\n"
    "  --report FILE.html     charts and findings, in one page\n"
    "  --screenshot FILE.png  the last frame\n"
    "  --size WxH             of the picture (1280x720)\n"
    "  --show LIST            any of help,debug,outside,panel,split, or none (help)\n"
    "view, run:\n"
    "  --spawn X,Y,Z          where the player starts\n"
    "  --seed N               for the autopilot and math.random (1)\n"
    "  --fps N                frames per second (run: 60; view: a cap)\n"
    "  --record FILE          record the play\n"
    "replay:\n"
    "  --against OTHER.lua    compare a second script on the same play\n"
    "  --window               loop it in a window, with hot reload\n"
    "  --from T, --to T       the seconds to loop, or to trace and report\n"
    "import:\n"
    "  --output FILE.lua      where to write it\n"
    "  --animation NAME       which to take, of several for one camera; or its number\n"
    "  --watch                do it again on each export\n"
    "\n"
    "Exit status: 0 success, 1 a fault in a script or file, 2 wrong usage.\n";

static const char *const commands[] = {"view", "run", "check", "replay", "new", "import"};

enum {
    LEVEL,
    SCALE,
    SECONDS,
    TRACE,
    REPORT,
    SCREENSHOT,
    SIZE,
    SHOW,
    SPAWN,
    SEED,
    FPS,
    RECORD,
    AGAINST,
    FROM,
    TO,
    WINDOW,
    OUTPUT,
    ANIMATION,
    WATCH,
    HELP
};
static const struct option flags[] = {
    {"level", 1, NULL, LEVEL},         {"scale", 1, NULL, SCALE},   {"seconds", 1, NULL, SECONDS},
    {"trace", 1, NULL, TRACE},         {"report", 1, NULL, REPORT}, {"screenshot", 1, NULL, SCREENSHOT},
    {"size", 1, NULL, SIZE},           {"show", 1, NULL, SHOW},     {"spawn", 1, NULL, SPAWN},
    {"seed", 1, NULL, SEED},           {"fps", 1, NULL, FPS},       {"record", 1, NULL, RECORD},
    {"against", 1, NULL, AGAINST},     {"from", 1, NULL, FROM},     {"to", 1, NULL, TO},
    {"window", 0, NULL, WINDOW},       {"output", 1, NULL, OUTPUT}, {"watch", 0, NULL, WATCH},
    {"animation", 1, NULL, ANIMATION}, {"help", 0, NULL, HELP},     {NULL, 0, NULL, 0},
};

/* `count` numbers with `separator` between them. */
static bool parse_numbers(int flag, const char *text, char separator, double low, double high, double *out,
                          int count) {
    const char *at = text;
    for (int i = 0; i < count; i++) {
        char *end;
        out[i] = strtod(at, &end);
        if (end == at || *end != (i + 1 < count ? separator : 0) || !(out[i] >= low && out[i] <= high))
            return complain("--%s: expected %s from %g to %g, got '%s'", flags[flag].name,
                            count == 1   ? "a number"
                            : count == 2 ? "WxH, each"
                                         : "X,Y,Z, each",
                            low, high, text);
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

static bool takes(command c, int flag) {
    if (c == IMPORT || flag >= OUTPUT) return c == IMPORT && flag >= OUTPUT;
    if (c == VIEW || c == RUN) return flag <= RECORD;
    return c == REPLAY && (flag <= SHOW || flag >= AGAINST);
}

static bool take_flag(options *o, int flag, const char *text) {
    double n[3] = {0};
    if (!takes(o->command, flag))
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
    return o->from < o->to || complain("--from must be before --to");
}

static int wrong_usage(void) {
    fputs("Try 'vantage --help'.\n", stderr);
    return EXIT_USAGE;
}

int options_parse(int count, char **arguments, options *o) {
    *o = (options){.seed = 1, .to = 1e9, .width = 1280, .height = 720, .show = SHOW_HELP};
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
    for (int flag; (flag = getopt_long(count - 1, arguments + 1, ":h", flags, NULL)) != -1;) {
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
