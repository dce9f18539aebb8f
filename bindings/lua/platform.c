#ifndef _WIN32
#define _XOPEN_SOURCE 700 // NOLINT(bugprone-reserved-identifier)
#endif

#include "platform.h"

#include <errno.h>
#include <locale.h>
#include <sys/stat.h>
#include <time.h>

#define MIXER 0x9e3779b97f4a7c15u

static bool is_recent(time_t written) {
    double age = difftime(time(NULL), written);
    return age > -3 && age < 3;
}

/* Closes the file. `sync` puts what was written on the disk, and gives 0. */
static bool fill_draft(const draft *d, FILE *file, const void *bytes, size_t size, int (*sync)(FILE *file)) {
    bool is_whole = fwrite(bytes, 1, size, file) == size && fflush(file) == 0 && sync(file) == 0;
    int why = errno;
    is_whole &= fclose(file) == 0;
    if (is_whole) return true;
    draft_drop(d);
    errno = why;
    return false;
}

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

double monotonic_seconds(void) {
    LARGE_INTEGER now, rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (double)now.QuadPart / (double)rate.QuadPart;
}

static bool widen(const char *path, wchar_t wide[4096]) {
    return MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, 4096) > 0 || (errno = ENOENT, false);
}

bool examine_file(const char *path, file_facts *facts) {
    wchar_t wide[4096];
    struct _stat64 about;
    if (!widen(path, wide) || _wstat64(wide, &about) != 0) return false;
    if (!(about.st_mode & _S_IFREG)) {
        errno = EISDIR;
        return false;
    }
    *facts = (file_facts){(uint64_t)about.st_mtime * MIXER + (uint64_t)about.st_size, (uint64_t)about.st_size,
                          is_recent(about.st_mtime)};
    return true;
}

FILE *open_file(const char *path) {
    wchar_t wide[4096];
    return widen(path, wide) ? _wfopen(wide, L"rb") : NULL;
}

static int sync_file(FILE *file) { return _commit(_fileno(file)); }

bool draft_write(draft *d, const char *path, const void *bytes, size_t size) {
    wchar_t wide[4096];
    snprintf(d->target, sizeof d->target, "%s", path);
    snprintf(d->path, sizeof d->path, "%s.draft-%lu", d->target, GetCurrentProcessId());
    FILE *file =
        widen(path, wide) && _waccess(wide, 2) == 0 && widen(d->path, wide) ? _wfopen(wide, L"wb") : NULL;
    return file && fill_draft(d, file, bytes, size, sync_file);
}

bool draft_put(const draft *d) {
    wchar_t from[4096], to[4096];
    if (widen(d->path, from) && widen(d->target, to) && MoveFileExW(from, to, MOVEFILE_REPLACE_EXISTING))
        return true;
    errno = EACCES;
    return false;
}

void draft_drop(const draft *d) {
    wchar_t wide[4096];
    if (widen(d->path, wide)) _wremove(wide);
}

void locale_enter(plain_locale *l) {
    l->name[0] = 0;
    if (*localeconv()->decimal_point == '.') return;
    l->mode = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    snprintf(l->name, sizeof l->name, "%s", setlocale(LC_NUMERIC, NULL));
    setlocale(LC_NUMERIC, "C");
}

void locale_leave(plain_locale *l) {
    if (!l->name[0]) return;
    setlocale(LC_NUMERIC, l->name);
    _configthreadlocale(l->mode);
}

void locale_free(plain_locale *l) {}

#else
#include <stdlib.h>
#include <unistd.h>

double monotonic_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

bool examine_file(const char *path, file_facts *facts) {
    struct stat about;
    if (stat(path, &about) != 0) return false;
    if (!S_ISREG(about.st_mode)) {
        errno = S_ISDIR(about.st_mode) ? EISDIR : EINVAL;
        return false;
    }
    /* Unlike the time of the last write, that of the last change cannot be put back by a tool. */
    uint64_t stamp = ((uint64_t)about.st_ctime * MIXER + about.st_ino) * MIXER + (uint64_t)about.st_size;
    *facts = (file_facts){stamp, (uint64_t)about.st_size, is_recent(about.st_ctime)};
    return true;
}

FILE *open_file(const char *path) { return fopen(path, "rb"); }

static int sync_file(FILE *file) { return fsync(fileno(file)); }

bool draft_write(draft *d, const char *path, const void *bytes, size_t size) {
    struct stat about;
    char *whole = realpath(path, NULL);
    if (!whole) return false;
    snprintf(d->target, sizeof d->target, "%s", whole);
    free(whole);
    if (stat(d->target, &about) != 0 || access(d->target, W_OK) != 0) return false;
    if (!(about.st_mode & 0222)) { /* which `access` allows to root */
        errno = EACCES;
        return false;
    }

    snprintf(d->path, sizeof d->path, "%s.draft-XXXXXX", d->target);
    int made = mkstemp(d->path);
    if (made < 0) return false;
    FILE *file = fchmod(made, about.st_mode & 0777) == 0 ? fdopen(made, "wb") : NULL;
    if (file) return fill_draft(d, file, bytes, size, sync_file);
    close(made);
    draft_drop(d);
    return false;
}

bool draft_put(const draft *d) { return rename(d->path, d->target) == 0; }

void draft_drop(const draft *d) { unlink(d->path); }

void locale_enter(plain_locale *l) {
    if (!l->plain) l->plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    l->previous = uselocale(l->plain);
}

void locale_leave(plain_locale *l) { uselocale(l->previous); }

void locale_free(plain_locale *l) {
    if (l->plain) freelocale(l->plain);
}
#endif
