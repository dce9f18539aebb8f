#include "game/provenance.h"

#include "game/session.h"

#include <unistd.h>

static const char *text_note(vtg_value notes, const char *name) {
    return map_entry(notes, name).type == VTG_STRING ? map_entry(notes, name).string : "";
}

/* The length of a path without its last `count` names, and the slash before them. */
static int without_names(const char *path, int count) {
    int length = (int)strlen(path);
    while (length > 0 && count > 0) count -= path[--length] == '/';
    return length;
}

static bool is_there(char *out, const char *recording, int names_up, const char *rest) {
    int size = snprintf(out, PATH_SIZE, "%.*s%s", without_names(recording, names_up), recording, rest);
    return size < PATH_SIZE && access(out, F_OK) == 0;
}

/* A file is looked for where it was beside the recording, then at its old path. An older recording does not
 * say where it was itself, so then each ending of the old path is tried, in and above the recording's folder.
 */
static void find_again(char *out, const char *file, const char *was, const char *now) {
    size_t shared = 0;
    int names_up = 0;
    for (size_t i = 0; file[i] && file[i] == was[i]; i++)
        if (file[i] == '/') shared = i;
    for (const char *at = was + shared; *at; at++) names_up += *at == '/';
    if (*was && shared && is_there(out, now, names_up, file + shared)) return;

    bool has_moved = *file && access(file, F_OK) != 0;
    for (const char *rest = strchr(file, '/'); has_moved && rest; rest = strchr(rest + 1, '/'))
        if (is_there(out, now, 1, rest) || is_there(out, now, 2, rest)) return;
    snprintf(out, PATH_SIZE, "%s", file);
}

bool provenance_read(const char *recording, provenance *out) {
    session s;
    bool opened = session_peek(&s, recording);
    vtg_value notes = vtg_replay_notes(s.replay);
    vtg_value scale = map_entry(notes, "scale");
    vtg_value digest = map_entry(notes, "digest");
    *out = (provenance){.scale = scale.type == VTG_NUMBER ? scale.number : 1,
                        .upright = map_entry(notes, "upright").type == VTG_BOOL,
                        .digest = digest.type == VTG_INTEGER ? digest.integer : 0};
    char *now = realpath(recording, NULL);
    find_again(out->script, text_note(notes, "script"), text_note(notes, "path"), now ? now : "");
    find_again(out->level, text_note(notes, "level"), text_note(notes, "path"), now ? now : "");
    free(now);
    session_close(&s);
    return opened;
}
