#include "render/hud.h"

#include <stdarg.h>

enum { MAX_ROWS = 48, PADDING = 8 };

/* Rows of text on a dark panel. What follows a tab goes in a second column. */
typedef struct card {
    char rows[MAX_ROWS][200];
    uint32_t colours[MAX_ROWS];
    int count;
} card;

static __attribute__((format(printf, 3, 4))) void add_row(card *c, uint32_t colour, const char *format, ...) {
    va_list arguments;
    if (c->count == MAX_ROWS) return;
    va_start(arguments, format);
    c->colours[c->count] = colour;
    vsnprintf(c->rows[c->count++], sizeof *c->rows, format, arguments);
    va_end(arguments);
}

/* Breaks at a space if it can. */
static void add_wrapped(card *c, uint32_t colour, const char *text, float width) {
    char row[sizeof *c->rows];
    while (*text) {
        size_t length = strcspn(text, "\n");
        size_t fitting = (size_t)snprintf(row, sizeof row, "%.*s",
                                          (int)(length < sizeof row ? length : sizeof row - 1), text);
        while (fitting > 1 && text_width(row) > width) row[--fitting] = 0;
        char *space = fitting < length ? strrchr(row, ' ') : NULL;
        if (space && space > row) fitting = (size_t)(space - row);
        add_row(c, colour, "%.*s", (int)fitting, text);
        text += fitting + strspn(text + fitting, " \n");
    }
}

/* A negative x or y measures from the right or bottom edge. */
static void draw_card(card *c, overlay *o, float x, float y, float width, float height) {
    const char *second[MAX_ROWS];
    float column = 0;
    float wide = 0;
    float tall = (float)(c->count * LINE_HEIGHT + 2 * PADDING - 4);
    for (int i = 0; i < c->count; i++) {
        char *tab = strchr(c->rows[i], '\t');
        second[i] = tab ? tab + 1 : NULL;
        if (tab) {
            *tab = 0;
            column = fmaxf(column, text_width(c->rows[i]) + 16);
        }
    }
    for (int i = 0; i < c->count; i++)
        wide =
            fmaxf(wide, 2 * PADDING + (second[i] ? column + text_width(second[i]) : text_width(c->rows[i])));
    if (x < 0) x += width - wide;
    if (y < 0) y += height - tall;
    if (c->count) overlay_panel(o, x, y, wide, tall, INK, 0.72f);
    for (int i = 0; i < c->count; i++) {
        float top = y + (float)(PADDING + i * LINE_HEIGHT);
        overlay_text(o, x + PADDING, top, c->rows[i], second[i] ? GREY : c->colours[i]);
        if (second[i]) overlay_text(o, x + PADDING + column, top, second[i], c->colours[i]);
    }
    c->count = 0;
}

static void fill_status(card *c, const hud *h, const session *s) {
    vtg_world *world = s->world;
    vtg_id camera = object_in(world, s->view, "camera");
    const char *path = script_name(s->script_path);
    const char *slash = strrchr(path, '/');
    if (camera && property_of(world, camera, "name").type == VTG_STRING)
        add_row(c, YELLOW, "Camera\t%s (%s)", label_of(world, camera), vtg_class_of(world, camera));
    else
        add_row(c, YELLOW, "Camera\t%s", label_of(world, camera));
    add_row(c, WHITE, "Input\t%s", label_of(world, object_in(world, s->view, "cursor")));
    add_row(c, WHITE, "Script\t%s", slash ? slash + 1 : path);
    if (*h->notice && !h->error) add_row(c, GREEN, "\t%s", h->notice);
    if (*h->pace) add_row(c, YELLOW, "Time\t%s", h->pace);
}

/* What this keyboard has at a place. The font is ASCII, so any other character goes by the place's name. */
static void add_key_name(char *text, size_t size, SDL_Scancode place) {
    SDL_Keycode key = SDL_GetKeyFromScancode(place);
    size_t used = strlen(text);
    if (key > ' ' && key < 127)
        snprintf(text + used, size - used, "%c", SDL_toupper(key));
    else
        snprintf(text + used, size - used, "%s",
                 place == SDL_SCANCODE_GRAVE ? "The key under Esc" : SDL_GetScancodeName(place));
}

/* Scripts name keys by their places on a US keyboard. In "WASD: walk" or "Q, E: turn", a word of capitals
 * before the colon is such keys. */
static void add_help(card *c, uint32_t colour, const char *help, float room) {
    char text[sizeof *c->rows] = "";
    const char *colon = strchr(help, ':');
    for (const char *at = help; *at && strlen(text) + 1 < sizeof text;) {
        size_t word = strspn(at, "ABCDEFGHIJKLMNOPQRSTUVWXYZ`[]");
        bool are_keys = word && at < colon && !SDL_isalnum(at[word]) && (at == help || !SDL_isalnum(at[-1]));
        if (!are_keys) text[strlen(text)] = *at++;
        for (; are_keys && word--; at++)
            add_key_name(text, sizeof text, SDL_GetScancodeFromName((char[]){*at, 0}));
    }
    add_wrapped(c, colour, text, room);
}

/* One to a row, from a text that has three spaces between them. */
static void add_helps(card *c, uint32_t colour, const char *helps, float room) {
    while (*helps) {
        char help[sizeof *c->rows];
        const char *gap = strstr(helps, "   ");
        size_t length = gap ? (size_t)(gap - helps) : strlen(helps);
        snprintf(help, sizeof help, "%.*s", (int)length, helps);
        add_help(c, colour, help, room);
        helps += length + strspn(helps + length, " ");
    }
}

/* A script lists the game's keys that it reacts to, for the autopilot to press. */
static bool tours_with(vtg_world *world, const char *key) {
    vtg_value keys = vtg_param(world, "tour_keys");
    for (size_t i = 0; keys.type == VTG_LIST && i < keys.size; i++)
        if (keys.items[i].type == VTG_STRING && !strcmp(keys.items[i].string, key)) return true;
    return false;
}

static const char *moving_keys(vtg_world *world) {
    vtg_id view = vtg_default_view(world);
    if (is_a(world, object_in(world, view, "cursor"), "FreeCamera")) return "WASD: fly   E, Q: up, down";
    if (!game_takes_keys(world)) return "";
    if (game_is_flat(world)) return "A, D: run   Space: jump";
    if (!game_is_on_foot(world)) return "WASD: drive";
    bool steers = param_flag(world, "steer", false) && !flag_in(world, view, "first_person");
    return steers ? "W, S: walk   A, D: turn   Space: jump; Shift: run"
                  : "WASD: walk   Space: jump; Shift: run";
}

static void fill_help(card *c, const hud *h, const session *s, float room) {
    vtg_world *world = s->world;
    if (h->length > 0) {
        add_helps(
            c, WHITE,
            "Space: pause   Left, Right or drag the bar: scrub   [ ]: loop from, to here   Backspace: loop all",
            room);
    } else {
        add_helps(c, YELLOW, param_text(world, "help", ""), room);
        add_helps(c, WHITE, moving_keys(world), room);
        if (tours_with(world, "c")) add_helps(c, WHITE, "C: get in or out of the car", room);
        if (tours_with(world, "x")) add_helps(c, WHITE, "X: die", room);
        if (flag_in(world, s->view, "captures_mouse"))
            add_helps(c, WHITE, "Click, Esc: take, free the mouse", room);
    }
    add_helps(
        c, GREY,
        "F1 help, F2 debug, F3 outside   F4 tune, F5 restart, F6 pause   F7 step, F8 slow, F9 30 fps   F10 split   `: console",
        room);
}

static void draw_timeline(const hud *h, overlay *o, double time, float width, float height) {
    char text[96];
    float top = height - TIMELINE_HEIGHT;
    float scale = width / (float)h->length;
    overlay_panel(o, 0, top, width, TIMELINE_HEIGHT, INK, 0.85f);
    overlay_panel(o, (float)h->loop_from * scale, top, (float)(h->loop_to - h->loop_from) * scale,
                  TIMELINE_HEIGHT, 0x2f7de1, 0.5f);
    overlay_panel(o, (float)time * scale - 1, top, 3, TIMELINE_HEIGHT, YELLOW, 1);
    snprintf(text, sizeof text, "%.2f of %.2f s, looping %.2f to %.2f", time, h->length, h->loop_from,
             h->loop_to);
    overlay_text(o, HUD_MARGIN, top + 7, text, WHITE);
}

void hud_draw(const hud *h, overlay *o, const session *s, float width, float height) {
    static card c;
    float room = width - 2 * (HUD_MARGIN + PADDING);
    float bottom = h->length > 0 ? HUD_MARGIN + TIMELINE_HEIGHT : HUD_MARGIN;
    if (h->show & SHOW_HELP || *h->pace) fill_status(&c, h, s);
    draw_card(&c, o, HUD_MARGIN, HUD_MARGIN, width, height);
    if (h->error) add_wrapped(&c, RED, h->error, room);
    /* The help keeps to the left third, clear of the character. The inspector takes its place. */
    if ((h->show & (SHOW_HELP | SHOW_PANEL)) == SHOW_HELP && !h->console && !h->error)
        fill_help(&c, h, s, fmaxf(0.3f * width, fminf(room, 240)));
    draw_card(&c, o, HUD_MARGIN, h->console ? -0.45f * height - HUD_MARGIN : -bottom, width, height);
    if (h->length > 0) draw_timeline(h, o, session_time(s), width, height);
    if (h->console) console_draw(h->console, o, width, height);
}

/* Each notes its colour as a bit, by its place in the legend. */
static void note_line(void *used, vtg_vec3 from, vtg_vec3 to, uint32_t colour) {
    uint32_t each;
    for (size_t i = 0; vtg_debug_legend(i, &each); i++) *(unsigned *)used |= (unsigned)(each == colour) << i;
}

static void note_screen_line(void *used, float x0, float y0, float x1, float y1, uint32_t colour) {
    note_line(used, vtg_vec(x0, y0, 0), vtg_vec(x1, y1, 0), colour);
}

void hud_draw_legend(const hud *h, overlay *o, const session *s, float right, float height) {
    static card c;
    unsigned used = 0;
    vtg_painter painter = vtg_default_painter(&used);
    painter.line = note_line;
    painter.screen_line = note_screen_line;
    vtg_debug_draw(s->world, s->view, &painter);

    uint32_t colour;
    const char *meaning;
    for (size_t i = 0; (meaning = vtg_debug_legend(i, &colour)); i++)
        if (used >> i & 1) add_row(&c, colour, "%s", meaning);
    draw_card(&c, o, -1, h->length > 0 ? -HUD_MARGIN - TIMELINE_HEIGHT : -HUD_MARGIN, right, height);
}

void hud_draw_explanation(overlay *o, const session *s, float width, float height) {
    static card c;
    add_wrapped(&c, WHITE, map_entry(explanation_of(s->world, s->view), "text").string, 0.4f * width);
    add_wrapped(&c, GREY, "For the inspector, build with Dear ImGui (libimgui-dev).", 0.4f * width);
    draw_card(&c, o, -HUD_MARGIN, 0.35f * height, width, height);
}
