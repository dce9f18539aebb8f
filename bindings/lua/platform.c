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

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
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

void locale_enter(plain_locale *l) {
    if (!l->plain) l->plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    l->previous = uselocale(l->plain);
}

void locale_leave(plain_locale *l) { uselocale(l->previous); }

void locale_free(plain_locale *l) {
    if (l->plain) freelocale(l->plain);
}
#endif
