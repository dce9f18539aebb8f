/* A line of Lua at a time, in the running personality. */
#ifndef VTG_APP_CONSOLE_H
#define VTG_APP_CONSOLE_H

#include "render/flat_overlay.h"

#include <SDL.h>

enum { CONSOLE_LINES = 64, CONSOLE_WIDTH = 400 };

typedef struct console {
    bool open;
    char typed[CONSOLE_WIDTH];
    size_t caret;
    char history[CONSOLE_LINES][CONSOLE_WIDTH], lines[CONSOLE_LINES][CONSOLE_WIDTH]; /* both are rings */
    uint32_t colours[CONSOLE_LINES];
    size_t history_count, recalled, line_count;
} console;

void console_print(console *c, const char *text, uint32_t colour);
/* What it prints also goes to `echo`, where it can be copied from. */
void console_event(console *c, const SDL_Event *e, vtg_world *world, vtg_script *script, FILE *echo);
void console_draw(const console *c, overlay *o, float width, float height);

#endif
