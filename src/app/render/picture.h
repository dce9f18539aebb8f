/* A window, and one whole frame drawn in it or into a file. */
#ifndef VTG_APP_PICTURE_H
#define VTG_APP_PICTURE_H

#include "render/hud.h"
#include "render/panel.h"
#include "render/scenery.h"

typedef struct picture {
    SDL_Window *window;
    SDL_GLContext context;
    scenery scenery;
    overlay overlay;
    panel *panel;
} picture;

/* One that is not visible needs no display. */
bool picture_open(picture *p, const options *o, const level *l, bool visible);
void picture_close(picture *p);
void picture_draw(picture *p, const session *s, const hud *h, int width, int height);
/* As PNG. A failure shows in the file's error flag. */
void picture_save(picture *p, const session *s, const hud *h, int width, int height, FILE *file);
/* Rows of red, green and blue, from the bottom. The caller frees them. */
uint8_t *picture_pixels(picture *p, const session *s, const hud *h, int width, int height);
/* Saves the screenshot that the options ask for. */
bool picture_without_window(const session *s, const options *o, FILE *file);

#endif
