/* Lua's io.open takes paths in Windows' own code page, and the tests write theirs in UTF-8. */
#include <stdio.h>

#ifdef _WIN32
#include <windows.h>

FILE *fopen(const char *path, const char *mode) {
    wchar_t wide_path[1024], wide_mode[8];
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide_path, 1024);
    MultiByteToWideChar(CP_UTF8, 0, mode, -1, wide_mode, 8);
    return _wfopen(wide_path, wide_mode);
}
#endif
