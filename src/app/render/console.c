#include "render/console.h"

void console_print(console *c, const char *text, uint32_t colour) {
    for (size_t length; *text; text += length + (text[length] != 0)) {
        length = strcspn(text, "\n");
        c->colours[c->line_count % CONSOLE_LINES] = colour;
        snprintf(c->lines[c->line_count++ % CONSOLE_LINES], CONSOLE_WIDTH, "%.*s", (int)length, text);
    }
}

static void set_line(console *c, const char *text, size_t length) {
    snprintf(c->typed, sizeof c->typed, "%.*s", (int)length, text);
    c->caret = strlen(c->typed);
}

static void insert(console *c, const char *text) {
    size_t length = strlen(text);
    size_t rest = strlen(c->typed + c->caret) + 1;
    if (c->caret + length + rest > sizeof c->typed) return;
    memmove(c->typed + c->caret + length, c->typed + c->caret, rest);
    while (*text) c->typed[c->caret++] = *text++;
}

/* The next start of a character, to the left or right. */
static size_t beside(const console *c, int way) {
    size_t at = c->caret;
    while (way < 0 ? at > 0 : c->typed[at] != 0) {
        at += (size_t)way;
        if ((c->typed[at] & 0xc0) != 0x80) break;
    }
    return at;
}

static void erase(console *c, size_t from, size_t to) {
    memmove(c->typed + from, c->typed + to, strlen(c->typed + to) + 1);
    c->caret = from;
}

static void submit(console *c, vtg_world *world, vtg_script *script, FILE *echo) {
    char prompt[CONSOLE_WIDTH + 2];
    const char *reply;
    if (!*c->typed) return;
    snprintf(prompt, sizeof prompt, "> %s", c->typed);
    console_print(c, prompt, GREY);
    memcpy(c->history[c->history_count++ % CONSOLE_LINES], c->typed, sizeof c->typed);
    c->recalled = 0;
    bool good = vtg_script_eval(script, c->typed, &reply) == VTG_OK;
    if (!good) reply = vtg_last_error(world);
    console_print(c, reply, good ? WHITE : RED);
    fprintf(echo, *reply ? "%s\n%s\n" : "%s\n", prompt, reply);
    if (good && !strncmp(c->typed, "describe", 8) && SDL_SetClipboardText(reply) == 0)
        console_print(c, "Copied to the clipboard.", GREEN);
    set_line(c, "", 0);
}

/* Takes as much as all the choices share, and lists them if there are several. */
static void complete(console *c, vtg_script *script) {
    char list[CONSOLE_WIDTH] = "";
    const char *choices;
    if (vtg_script_complete(script, c->typed, &choices) != VTG_OK || !*choices) return;
    size_t shared = strcspn(choices, "\n");
    size_t word = strlen(c->typed);
    while (word && (SDL_isalnum(c->typed[word - 1]) || c->typed[word - 1] == '_')) word--;
    for (const char *each = choices; each; each = strchr(each, '\n') ? strchr(each, '\n') + 1 : NULL) {
        while (strncmp(each, choices, shared) != 0) shared--;
        if (strlen(list) > 90) {
            console_print(c, list, GREEN);
            *list = 0;
        }
        snprintf(list + strlen(list), sizeof list - strlen(list), "%.*s   ", (int)strcspn(each + word, "\n"),
                 each + word);
    }
    if (strchr(choices, '\n')) console_print(c, list, GREEN);
    set_line(c, choices, shared);
}

static void recall(console *c, size_t back) {
    if (back > c->history_count || back > CONSOLE_LINES) return;
    c->recalled = back;
    set_line(c, back ? c->history[(c->history_count - back) % CONSOLE_LINES] : "", CONSOLE_WIDTH);
}

void console_event(console *c, const SDL_Event *e, vtg_world *world, vtg_script *script, FILE *echo) {
    if (e->type == SDL_TEXTINPUT) insert(c, e->text.text);
    switch (e->type == SDL_KEYDOWN ? e->key.keysym.sym : SDLK_UNKNOWN) {
    case SDLK_RETURN:
    case SDLK_KP_ENTER: submit(c, world, script, echo); break;
    case SDLK_TAB: complete(c, script); break;
    case SDLK_UP: recall(c, c->recalled + 1); break;
    case SDLK_DOWN: recall(c, c->recalled - 1); break;
    case SDLK_LEFT: c->caret = beside(c, -1); break;
    case SDLK_RIGHT: c->caret = beside(c, 1); break;
    case SDLK_HOME: c->caret = 0; break;
    case SDLK_END: c->caret = strlen(c->typed); break;
    case SDLK_BACKSPACE: erase(c, beside(c, -1), c->caret); break;
    case SDLK_DELETE: erase(c, c->caret, beside(c, 1)); break;
    default: break;
    }
}

void console_draw(const console *c, overlay *o, float width, float height) {
    char line[CONSOLE_WIDTH + 2];
    float top = height * 0.55f, y = height - LINE_HEIGHT - 8;
    overlay_panel(o, 0, top, width, height - top, INK, 0.9f);
    snprintf(line, sizeof line, "> %.*s", (int)c->caret, c->typed);
    overlay_panel(o, 12 + text_width(line), y - 2, 2, LINE_HEIGHT - 2, YELLOW, 1);
    snprintf(line, sizeof line, "> %s", c->typed);
    overlay_text(o, 12, y, line, YELLOW);
    for (size_t back = 1; back <= c->line_count && back <= CONSOLE_LINES && (y -= LINE_HEIGHT) > top + 4;
         back++)
        overlay_text(o, 12, y, c->lines[(c->line_count - back) % CONSOLE_LINES],
                     c->colours[(c->line_count - back) % CONSOLE_LINES]);
}
