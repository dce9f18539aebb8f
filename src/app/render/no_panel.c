#include "render/panel.h"

panel *panel_open(void) { return NULL; }

void panel_close(panel *p) {}

bool panel_event(panel *p, const SDL_Event *e) { return false; }

void panel_draw(panel *p, vtg_world *world, vtg_script *script, int width, int height, float scale) {}

void panel_hide(panel *p, vtg_world *world) {}
