/* The text over the picture. */
#ifndef VTG_APP_HUD_H
#define VTG_APP_HUD_H

#include "game/session.h"
#include "render/console.h"

typedef struct hud {
    unsigned show;
    char notice[128]; /* of the last reload */
    char pace[96];    /* paused, slowed or capped */
    const char *error;
    const console *console;            /* NULL when it is closed */
    double length, loop_from, loop_to; /* of a recording that is looping; else all 0 */
} hud;

enum { TIMELINE_HEIGHT = 30, HUD_MARGIN = 12 };

void hud_draw(const hud *h, overlay *o, const session *s, float width, float height);
/* What the colours of the debug lines mean. `right` is its right edge. */
void hud_draw_legend(const hud *h, overlay *o, const session *s, float right, float height);
/* In place of an inspector, in a build that has none. */
void hud_draw_explanation(overlay *o, const session *s, float width, float height);

#endif
