#include "base/output_file.h"

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

bool same_file(const char *a, const char *b) {
    struct stat first, second;
    return a && b && stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) &&
           first.st_dev == second.st_dev && first.st_ino == second.st_ino;
}

/* Such as /dev/stdout, which may lead to a file that the shell holds open. */
static bool names_a_descriptor(const char *path) {
    return !strncmp(path, "/dev/std", 8) || !strncmp(path, "/dev/fd/", 8) ||
           !strncmp(path, "/proc/self/fd/", 14);
}

static FILE *open_draft(output_file *f, mode_t mode) {
    static const char ending[] = ".draft-XXXXXX";
    f->real_path = realpath(f->path, NULL);
    if (!f->real_path || access(f->real_path, W_OK) != 0) return NULL;
    size_t size = strlen(f->real_path) + sizeof ending;
    char *draft = resize(NULL, size);
    snprintf(draft, size, "%s%s", f->real_path, ending);
    int descriptor = mkstemp(draft);
    if (descriptor < 0) {
        free(draft);
        return NULL;
    }
    f->draft = draft;
    fchmod(descriptor, mode & 0777);
    return fdopen(descriptor, "wb");
}

bool output_file_open(output_file *f, const char *path) {
    struct stat about;
    *f = (output_file){path};
    if (!path) return true;
    bool exists = stat(path, &about) == 0;
    bool replaces = exists && S_ISREG(about.st_mode) && !names_a_descriptor(path);
    f->file = replaces ? open_draft(f, about.st_mode) : fopen(path, exists ? "ab" : "wb");
    if (!f->file) return complain("%s: %s", path, strerror(errno));
    f->is_new = !exists;
    if (f->is_new) f->real_path = realpath(path, NULL);
    return true;
}

bool output_file_flush(output_file *f) {
    if (!f->file) return true;
    bool failed = ferror(f->file);
    failed |= (f->file == stdout ? fflush(stdout) : fclose(f->file)) != 0;
    f->file = NULL;
    return !failed || complain("%s: writing it failed: %s", f->path, strerror(errno));
}

bool output_file_close(output_file *f, output_fate fate) {
    struct stat about;
    bool good = output_file_flush(f);
    if (f->draft && fate == OUTPUT_KEPT && good)
        good = rename(f->draft, f->real_path) == 0 || complain("%s: %s", f->path, strerror(errno));
    else if (f->draft && fate == OUTPUT_KEPT_IF_NEW)
        complain("%s: the run failed, so the earlier file is left as it is", f->path);
    if (f->draft) unlink(f->draft);

    bool is_empty = f->is_new && stat(f->path, &about) == 0 && about.st_size == 0;
    if (f->is_new && f->real_path && (fate == OUTPUT_DROPPED || is_empty)) unlink(f->real_path);
    free(f->draft);
    free(f->real_path);
    *f = (output_file){0};
    return good;
}
