#include "game/relay.h"

#include "game/game.h"

static bool pass_on(void *to, const vtg_event *e) {
    if (e->type == VTG_EVENT_KEY) vtg_push_key(to, e->name, e->down, e->device);
    if (e->type == VTG_EVENT_MOUSE) vtg_push_mouse(to, e->dx, e->dy, e->x, e->y, e->device);
    if (e->type == VTG_EVENT_WHEEL) vtg_push_wheel(to, e->value, e->device);
    if (e->type == VTG_EVENT_AXIS) vtg_push_axis(to, e->name, e->value, e->device);
    if (e->type == VTG_EVENT_FOCUS) vtg_push_focus(to, e->down, e->device);
    return false;
}

void relay_input(vtg_world *from, vtg_world *to) {
    vtg_personality listener = vtg_default_personality("relay", to);
    listener.input = pass_on;
    vtg_owner_create(from, &listener);
}

void relay_views(vtg_world *from, vtg_world *to) {
    float width = 0, height = 0;
    for (vtg_id view = 0; (view = next_view(from, view));) {
        width = fmaxf(width, number_in(from, view, "x") + number_in(from, view, "width"));
        height = fmaxf(height, number_in(from, view, "y") + number_in(from, view, "height"));
    }
    game_split(to, vtg_find(from, SECOND_VIEW) != 0);
    game_lay_out(to, (int)width, (int)height);
}
