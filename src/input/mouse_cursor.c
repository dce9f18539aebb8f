/* The pointer. It is tracked whichever InputCursor is active, so that any camera can ask where it is. */
#include "input/cursors.h"

void mouse_cursor_move(mouse_cursor *c, const viewport *s, float x, float y) {
    c->x = c->clipped ? clamp(x, s->x, s->x + s->width) : x;
    c->y = c->clipped ? clamp(y, s->y, s->y + s->height) : y;
    c->inside = c->x >= s->x && c->x <= s->x + s->width && c->y >= s->y && c->y <= s->y + s->height;
}

static void wrote_place(object *self, const frame *f) {
    mouse_cursor *c = (mouse_cursor *)self;
    mouse_cursor_move(c, viewport_of(self, f), c->x, c->y);
}

static bool input(object *self, const frame *f, const event *e) { return e->type == VTG_EVENT_MOUSE; }

#define SELF mouse_cursor
static const field properties[] = {
    NUMBER(x, 0, -1e7, 1e7, "pixels", "The pointer's distance from the window's left.", .wrote = wrote_place),
    NUMBER(y, 0, -1e7, 1e7, "pixels", "The pointer's distance from the window's top.", .wrote = wrote_place),
    BOOLEAN(visible, true, "Whether the host should draw the pointer."),
    BOOLEAN(clipped, false, "Keeps it within the view."),
    BOOLEAN(inside, false, "It is over the view, and the window has focus.", .flags = VTG_READ_ONLY),
    COMPUTED("view", OBJECT, provider_get_view, "Its view.", .roles = VTG_ROLE_VIEW),
    END_FIELDS,
};

const class vtg_mouse_cursor_class = {
    .name = "MouseCursor",
    .doc = "The pointer. While it is the active InputCursor the mouse is free and turns nothing.",
    .base = &vtg_object_class,
    .size = sizeof(mouse_cursor),
    .roles = VTG_ROLE_CURSOR | NOT_MADE,
    .properties = properties,
    .input = input,
};
