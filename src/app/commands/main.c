/* The vantage program. */
#include "built_in_scripts.h"
#include "commands/commands.h"
#include "game/provenance.h"
#include "game/session.h"

#include <errno.h>

static bool command_new(const char *path) {
    FILE *file = fopen(path, "wbx");
    if (!file)
        return complain("%s: %s", path,
                        errno == EEXIST ? "it already exists, and is left as it is" : strerror(errno));
    bool written = fwrite(starter_lua, 1, sizeof starter_lua, file) == sizeof starter_lua;
    if (fclose(file) != 0 || !written) {
        complain("%s: %s", path, strerror(errno));
        remove(path);
        return false;
    }
    printf("Wrote %s. Try: vantage view \"%s\"\n", path, path);
    return true;
}

/* What the command line leaves out comes from the recording. */
static bool take_provenance(options *o, provenance *from, bool *same_script) {
    if (!provenance_read(o->recording, from)) return false;
    if (!o->script && *from->script) o->script = from->script;
    if (!o->level && *from->level) o->level = from->level;
    if (o->scale == 0) o->scale = from->scale;
    *same_script = script_digest(o->script) == from->digest;
    return true;
}

static bool play(const options *o, level *l, bool same_script) {
    if (o->command == VIEW || o->window) return command_view(o, l);
    if (o->command == RUN) return command_run(o, l);
    if (o->command == SURVEY) return command_survey(o, l);
    return o->command == CHECK ? command_check(o, l) : command_replay(o, l, same_script);
}

int main(int count, char **arguments) {
    options o;
    provenance from = {.upright = true};
    level l = {0};
    bool same_script = false;
    int status = options_parse(count, arguments, &o);
    if (status >= 0) return status;
    if (o.command == IMPORT) return command_import(&o) ? 0 : EXIT_FAULT;
    if (o.command == NEW) return command_new(o.script) ? 0 : EXIT_FAULT;
    bool good = (o.command != REPLAY || take_provenance(&o, &from, &same_script)) &&
                level_load(&l, o.level, o.scale, from.upright);
    for (; good && o.overrides.row < overrides_rows(&o.overrides); o.overrides.row++)
        good = play(&o, &l, same_script);
    level_free(&l);
    return good ? 0 : EXIT_FAULT;
}
