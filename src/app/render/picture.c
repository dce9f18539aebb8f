#include "render/picture.h"

#include <stb_image_write.h>

#define PANEL_WIDTH 390.0f /* pixels, as it first opens */

static bool has_offscreen_driver(void) {
    for (int i = 0; i < SDL_GetNumVideoDrivers(); i++)
        if (!strcmp(SDL_GetVideoDriver(i), "offscreen")) return true;
    return false;
}

bool picture_open(picture *p, const options *o, const level *l, bool visible) {
    *p = (picture){0};
    if (!visible && has_offscreen_driver()) SDL_setenv("SDL_VIDEODRIVER", "offscreen", true);
    if (SDL_Init(SDL_INIT_VIDEO | (visible ? SDL_INIT_GAMECONTROLLER : 0)) != 0)
        return complain(
            "SDL cannot start: %s%s", SDL_GetError(),
            has_offscreen_driver() ? "" : ". This SDL needs a display even for a screenshot: try xvfb-run");
    if (visible && !strcmp(SDL_GetCurrentVideoDriver(), "offscreen") && o->seconds == 0) {
        SDL_Quit();
        return complain("there is no display for a window. `vantage run --screenshot FILE.png` needs none");
    }
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
    SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
    SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 24);
    p->window =
        SDL_CreateWindow("Vantage", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, o->width, o->height,
                         SDL_WINDOW_OPENGL | (visible ? SDL_WINDOW_RESIZABLE : SDL_WINDOW_HIDDEN));
    p->context = p->window ? SDL_GL_CreateContext(p->window) : NULL;
    if (!p->context) {
        complain("OpenGL 3.3 is not available: %s", SDL_GetError());
        SDL_Quit();
        return false;
    }
    SDL_SetWindowMinimumSize(p->window, 64, 64);
    SDL_GL_SetSwapInterval(1);
    scenery_prepare(&p->scenery, l);
    overlay_prepare(&p->overlay);
    p->panel = panel_open();
    return true;
}

void picture_close(picture *p) {
    panel_close(p->panel);
    overlay_free(&p->overlay);
    SDL_GL_DeleteContext(p->context);
    SDL_DestroyWindow(p->window);
    SDL_Quit();
}

/* Part of the window, from its top left. */
typedef struct pane {
    overlay *overlay;
    viewpoint from;
    float x, y, width, height;
} pane;

static void paint_line(void *user, vtg_vec3 from, vtg_vec3 to, uint32_t colour) {
    overlay_line(((pane *)user)->overlay, from, to, colour);
}

static void paint_screen_line(void *user, float x0, float y0, float x1, float y1, uint32_t colour) {
    const pane *p = user;
    overlay_line(p->overlay, vtg_vec(x0 - p->x, y0 - p->y, 0), vtg_vec(x1 - p->x, y1 - p->y, 0), colour);
}

static void paint_label(void *user, vtg_vec3 at, const char *text, uint32_t colour) {
    const pane *p = user;
    float clip[4];
    for (int row = 0; row < 4; row++)
        clip[row] = p->from.to_clip[row] * at.x + p->from.to_clip[4 + row] * at.y +
                    p->from.to_clip[8 + row] * at.z + p->from.to_clip[12 + row];
    if (clip[3] < 0.5f || vtg_distance(at, p->from.eye.position) < 0.5f) return;
    float x = (1 + clip[0] / clip[3]) * p->width / 2 + 8;
    float y = (1 - clip[1] / clip[3]) * p->height / 2 - LINE_HEIGHT - 6;
    overlay_panel(p->overlay, x - 3, y - 3, text_width(text) + 6, LINE_HEIGHT, INK, 0.55f);
    overlay_text(p->overlay, x, y, text, colour);
}

/* The named value `crosshair` is its opacity. */
static void draw_crosshair(overlay *o, vtg_world *world, vtg_id view, float width, float height) {
    enum { GAP = 4, ARM = 8 }; /* pixels */

    vtg_value opacity = map_entry(property_of(world, view, "values"), "crosshair");
    for (int end = 0; opacity.type == VTG_NUMBER && end < 2; end++) {
        float from = end ? GAP : -GAP - ARM;
        overlay_panel(o, width / 2 + from, height / 2 - 1, ARM, 2, WHITE, (float)opacity.number);
        overlay_panel(o, width / 2 - 1, height / 2 + from, 2, ARM, WHITE, (float)opacity.number);
    }
}

/* The named value `bars` is the share of the height that they take. Overscan hides what is not of its aspect.
 */
static void draw_bars(overlay *o, vtg_world *world, vtg_id view, float width, float height) {
    vtg_id camera = object_in(world, view, "camera");
    vtg_value bars = map_entry(property_of(world, view, "values"), "bars");
    float across = bars.type == VTG_NUMBER ? clampf((float)bars.number, 0, 1) * height / 2 : 0;
    float beside = 0;
    vtg_value fit = property_of(world, camera, "fit");
    if (fit.type == VTG_STRING && !strcmp(fit.string, "overscan")) {
        float aspect = number_in(world, camera, "aspect");
        float weight = number_in(world, view, "blend_weight");
        across = fmaxf(across, weight * (height - width / aspect) / 2);
        beside = weight * (width - height * aspect) / 2;
    }
    for (int end = 0; end < 2; end++) {
        if (across >= 0.5f) overlay_panel(o, 0, end ? height - across : 0, width, across, 0, 1);
        if (beside >= 0.5f) overlay_panel(o, end ? width - beside : 0, 0, beside, height, 0, 1);
    }
}

static void draw_pane(picture *p, vtg_world *world, vtg_id view, pane area, int window_height, bool debug,
                      bool inside) {
    glViewport((int)area.x, window_height - (int)(area.y + area.height), (int)area.width, (int)area.height);
    glScissor((int)area.x, window_height - (int)(area.y + area.height), (int)area.width, (int)area.height);
    scenery_draw(&p->scenery, world, &area.from);
    if (!debug) return;
    vtg_painter in_world = vtg_default_painter(&area);
    vtg_painter on_screen = in_world;
    in_world.line = paint_line;
    on_screen.label = paint_label;
    on_screen.screen_line = inside ? paint_screen_line : NULL;
    vtg_debug_draw(world, view, &in_world);
    overlay_flush(&p->overlay, area.from.to_clip);
    vtg_debug_draw(world, view, &on_screen);
    overlay_flush_pixels(&p->overlay, area.width, area.height);
}

/* Of two views that share the window, the first draws all of it, and the second its own side. False if they
 * have not parted. */
static bool divide_pane(pane *area, vtg_world *world, vtg_id split, float window_height, vtg_vec3 *normal) {
    vtg_value pair = property_of(world, split, "normal");
    *normal = vtg_vec((float)pair.items[0].number, (float)pair.items[1].number, 0);
    float *line = area->from.divide;
    line[0] = normal->x;
    line[1] = -normal->y;
    line[2] = -line[0] * (area->x + area->width / 2) - line[1] * (window_height - area->y - area->height / 2);
    return number_in(world, split, "opening") > 0;
}

static void draw_divider(overlay *o, const pane *area, vtg_vec3 normal, float opening) {
    vtg_vec3 along = vtg_scale(vtg_vec(-normal.y, normal.x, 0), area->width + area->height);
    int lines = 1 + (int)(16 * fminf(4 * opening, 1));
    for (int i = 0; i < lines; i++) {
        vtg_vec3 middle =
            vtg_along(vtg_vec(area->width / 2, area->height / 2, 0), normal, (float)(2 * i + 1 - lines) / 4);
        overlay_line(o, vtg_sub(middle, along), vtg_add(middle, along), INK);
    }
}

void picture_draw(picture *p, const session *s, const hud *h, int width, int height) {
    vtg_world *world = s->world;
    float w = (float)width;
    float tall = (float)height;
    float right = 1;
    float bottom = 1;
    glClear(GL_COLOR_BUFFER_BIT);
    glEnable(GL_SCISSOR_TEST);
    /* A recording keeps the size of the window that it was made in, so its views are scaled to fit. */
    for (vtg_id view = 0; (view = next_view(world, view));) {
        right = fmaxf(right, number_in(world, view, "x") + number_in(world, view, "width"));
        bottom = fmaxf(bottom, number_in(world, view, "y") + number_in(world, view, "height"));
    }
    float fit = fminf(w / right, tall / bottom);
    for (vtg_id view = 0; (view = next_view(world, view));) {
        pane area = {&p->overlay,
                     viewpoint_of(world, view),
                     fit * number_in(world, view, "x"),
                     fit * number_in(world, view, "y"),
                     fit * number_in(world, view, "width"),
                     fit * number_in(world, view, "height")};
        vtg_id split = view != s->view ? object_in(world, view, "split") : 0;
        vtg_vec3 normal;
        if (split && !divide_pane(&area, world, split, tall, &normal)) continue;
        draw_pane(p, world, view, area, height, h->show & SHOW_DEBUG, fabsf(fit - 1) < 0.01f);
        if (split) draw_divider(&p->overlay, &area, normal, number_in(world, split, "opening"));
        draw_bars(&p->overlay, world, view, area.width, area.height);
        draw_crosshair(&p->overlay, world, view, area.width, area.height);
        overlay_flush_pixels(&p->overlay, area.width, area.height);
    }
    float right_margin = HUD_MARGIN + (h->show & SHOW_PANEL && p->panel ? fminf(PANEL_WIDTH, w / 2) : 0);
    pane inset = {&p->overlay,
                  viewpoint_outside(world, s->view, w / tall),
                  roundf(0.7f * w) - right_margin,
                  HUD_MARGIN,
                  roundf(0.3f * w),
                  roundf(0.3f * tall)};
    if (h->show & SHOW_OUTSIDE) {
        draw_pane(p, world, s->view, inset, height, true, false);
        for (int i = 0; i < 2; i++) {
            overlay_panel(&p->overlay, inset.x - 2, i ? inset.y + inset.height : inset.y - 2, inset.width + 4,
                          2, INK, 1);
            overlay_panel(&p->overlay, i ? inset.x + inset.width : inset.x - 2, inset.y, 2, inset.height, INK,
                          1);
        }
    }
    glDisable(GL_SCISSOR_TEST);
    glViewport(0, 0, width, height);
    hud_draw(h, &p->overlay, s, w, tall);
    if (h->show & SHOW_DEBUG) hud_draw_legend(h, &p->overlay, s, w - right_margin, tall);
    if (h->show & SHOW_PANEL && !p->panel) hud_draw_explanation(&p->overlay, s, w, tall);
    overlay_flush_pixels(&p->overlay, w, tall);
    if (h->show & SHOW_PANEL && !h->console) panel_draw(p->panel, world, s->script, width, height, fit);
}

typedef struct canvas {
    GLuint frame, buffers[2];
} canvas;

/* Drawing goes to it from now on. */
static canvas canvas_make(int width, int height, int samples) {
    canvas c;
    glGenFramebuffers(1, &c.frame);
    glGenRenderbuffers(2, c.buffers);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, c.frame);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, c.buffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, i ? GL_DEPTH_COMPONENT24 : GL_RGBA8, width,
                                         height);
        glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, i ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, c.buffers[i]);
    }
    return c;
}

static void canvas_free(canvas *c) {
    glDeleteFramebuffers(1, &c->frame);
    glDeleteRenderbuffers(2, c->buffers);
}

uint8_t *picture_pixels(picture *p, const session *s, const hud *h, int width, int height) {
    uint8_t *pixels = resize(NULL, (size_t)width * (size_t)height * 3);
    canvas smooth = canvas_make(width, height, 4);
    if (h->show & SHOW_PANEL) picture_draw(p, s, h, width, height); /* it takes a frame to lay itself out */
    picture_draw(p, s, h, width, height);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, smooth.frame);
    canvas plain = canvas_make(width, height, 0);
    glBlitFramebuffer(0, 0, width, height, 0, 0, width, height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, plain.frame);
    glPixelStorei(GL_PACK_ALIGNMENT, 1);
    glReadPixels(0, 0, width, height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    canvas_free(&smooth);
    canvas_free(&plain);
    return pixels;
}

static void write_bytes(void *file, void *bytes, int size) { fwrite(bytes, 1, (size_t)size, file); }

void picture_save(picture *p, const session *s, const hud *h, int width, int height, FILE *file) {
    uint8_t *pixels = picture_pixels(p, s, h, width, height);
    stbi_flip_vertically_on_write(true);
    stbi_write_png_to_func(write_bytes, file, width, height, 3, pixels, 3 * width);
    free(pixels);
}

bool picture_without_window(const session *s, const options *o, FILE *file) {
    picture p;
    if (!picture_open(&p, o, s->level, false)) return false;
    picture_save(&p, s, &(hud){.show = o->show, .error = vtg_script_error(s->script)}, o->width, o->height,
                 file);
    picture_close(&p);
    return true;
}
