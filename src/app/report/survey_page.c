#include "report/charts.h"
#include "report/survey.h"

#include <resolv.h>

#define CHEST_HEIGHT 1.2f
#define ONE_FLOOR 0.3f /* metres of height */

static const struct {
    const char *title, *unit;
    double worst; /* the figure that has the darkest colour */
    int hue;
} looks[FLAW_COUNT] = {
    [LUNGES] = {"Lunges", " a minute", 60, 0},
    [CRAMPED_FRAMES] = {"Cramped", "% of frames", 50, 28},
    [HIDDEN_FRAMES] = {"Target hidden", "% of frames", 25, 275},
};

static const char style[] =
    "<style>.maps{display:flex;gap:8px}.maps div{flex:1;min-width:0}.maps svg{width:100%;max-height:440px}\n"
    "circle{fill:#1d2733}.maps text{fill:#fff;text-anchor:middle;dominant-baseline:central}\n"
    ".place{display:flex;flex-wrap:wrap;gap:14px;margin:12px 0}.place div{flex:1;min-width:280px}\n"
    "img{max-width:100%;border-radius:6px}code{display:block;background:#f6f8fa;padding:8px;font-size:12px;\n"
    "overflow-wrap:anywhere;white-space:pre-wrap;user-select:all}</style>\n";

static void write_totals(FILE *file, const survey *v, const options *o) {
    fputs("<p>", file);
    write_html_text(file, script_name(o->script));
    fputs(" on ", file);
    write_html_text(file, o->level ? o->level : "the playground");
    fprintf(file, ": %zu runs of %g s, from %d tiles of %.1f m.</p>\n<table><tr>", v->outcome_count,
            TRIAL_SECONDS, v->tiles.count, (double)v->tiles.size);
    for (flaw which = 0; which < FLAW_COUNT; which++) fprintf(file, "<th>%s", looks[which].title);
    fputs("<tr>", file);
    for (flaw which = 0; which < FLAW_COUNT; which++) {
        double figure = tally_figure(&v->whole, which);
        fprintf(file, "<td%s>%.2f%s", figure > o->limits[which] ? " class=jump" : "", figure,
                looks[which].unit);
        if (isfinite(o->limits[which])) fprintf(file, " <small>the limit is %g</small>", o->limits[which]);
    }
    fputs("</table>\n", file);
}

static void write_tiles(FILE *file, const survey *v, int storey, flaw which) {
    const tiles *t = &v->tiles;
    for (int i = 0; i < t->count; i++) {
        if (t->list[i].storey != storey) continue;
        double figure = tally_figure(&v->tallies[i], which);
        double share = sqrt(fmin(figure / looks[which].worst, 1));
        fprintf(file, "<rect x='%.2f' y='%.2f' width='%.2f' height='%.2f' ",
                (double)(t->size * (float)t->list[i].column), (double)(t->size * (float)t->list[i].row),
                (double)t->size, (double)t->size);
        if (figure > 0)
            fprintf(file, "fill='hsl(%d 85%% %.0f%%)'><title>%.1f%s</title></rect>", looks[which].hue,
                    88 - 48 * share, figure, looks[which].unit);
        else
            fputs("fill='#d7e6dc'/>", file);
    }
}

static void write_marks(FILE *file, const survey *v, int storey, double radius) {
    const tiles *t = &v->tiles;
    for (int i = 0; i < v->worst_count; i++) {
        const outcome *each = &v->worst[i].outcome;
        int on = tiles_find(t, each->worst_at);
        if (on == NO_TILE) on = tiles_find(t, each->plan.start);
        if (on == NO_TILE || t->list[on].storey != storey) continue;
        vtg_vec3 at = vtg_sub(each->worst_at, t->corner);
        fprintf(
            file,
            "<a href='#place%d'><circle cx='%.2f' cy='%.2f' r='%.2f'/><text x='%.2f' y='%.2f' style='font-size:%.2fpx'>%d</text></a>",
            i + 1, (double)at.x, (double)at.z, radius, (double)at.x, (double)at.z, 1.4 * radius, i + 1);
    }
}

/* The box round a storey's floors, from the tiles' corner; and the height that most of them are near. */
typedef struct storey_box {
    vtg_vec3 low, high;
    float usual_height;
} storey_box;

static storey_box box_of(const tiles *t, int storey) {
    storey_box box = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    int most = 0;
    for (int i = 0; i < t->count; i++) {
        if (t->list[i].storey != storey) continue;
        vtg_vec3 at = vtg_sub(t->list[i].at, t->corner);
        box.low = vtg_vec(fminf(box.low.x, at.x), fminf(box.low.y, at.y), fminf(box.low.z, at.z));
        box.high = vtg_vec(fmaxf(box.high.x, at.x), fmaxf(box.high.y, at.y), fmaxf(box.high.z, at.z));
        int near = 0;
        for (int k = 0; k < t->count; k++)
            near += t->list[k].storey == storey && fabsf(t->list[k].at.y - at.y) < ONE_FLOOR;
        if (near > most) box.usual_height = at.y;
        if (near > most) most = near;
    }
    return box;
}

/* With no minus sign on a zero. */
static double tenths(float height) { return round(10.0 * height) / 10 + 0.0; }

static void write_storey(FILE *file, const survey *v, int storey, const level *l) {
    const tiles *t = &v->tiles;
    storey_box box = box_of(t, storey);
    double margin = 2 * t->size;
    double width = box.high.x - box.low.x + 2 * margin, depth = box.high.z - box.low.z + 2 * margin;
    fprintf(
        file,
        "<h2>Storey %d <small>floors from %.1f to %.1f m, with the walls over those at %.1f m</small></h2>\n<div class=maps>",
        storey + 1, tenths(box.low.y), tenths(box.high.y), tenths(box.usual_height));
    for (flaw which = 0; which < FLAW_COUNT; which++) {
        fprintf(
            file,
            "<div><small>%s: darkest at %g%s</small><svg class=map role='img' viewBox='%.1f %.1f %.1f %.1f'>",
            looks[which].title, looks[which].worst, looks[which].unit, box.low.x - margin, box.low.z - margin,
            width, depth);
        write_tiles(file, v, storey, which);
        if (which == 0) {
            fprintf(file, "<g id=walls%d>", storey);
            chart_walls(file, &l->triangles, box.usual_height + CHEST_HEIGHT, t->corner);
            fputs("</g>", file);
        } else {
            fprintf(file, "<use href='#walls%d'/>", storey);
        }
        write_marks(file, v, storey, 0.028 * fmax(width, 0.7 * depth));
        fputs("</svg></div>\n", file);
    }
    fputs("</div>\n", file);
}

/* One word for a shell, whatever is in it. `lead` goes in front of it. */
static void write_word(FILE *file, const char *lead, const char *text) {
    static const char plain[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./=";
    const char *quote = text[strspn(text, plain)] ? "'" : "";
    fprintf(file, " %s%s", lead, quote);
    for (; *text; text++) {
        if (*text == '\n')
            fputs("&#10;", file);
        else
            write_html_text(file, *text == '\'' ? "'\\''" : (char[]){*text, 0});
    }
    fputs(quote, file);
}

static void write_command(FILE *file, const trial_plan *plan, const options *o) {
    fputs("<code>vantage view", file);
    if (o->script) write_word(file, *o->script == '-' ? "./" : "", o->script);
    if (o->level) write_word(file, "--level ", o->level);
    if (o->scale != 0) fprintf(file, " --scale %.9g", o->scale);
    for (int i = 0; i < o->overrides.count; i++) write_word(file, "--set ", o->overrides.list[i].name.text);
    fprintf(file, " --trial=%.2f,%.2f,%.2f,%g,%g</code>", (double)plan->start.x, (double)plan->start.y,
            (double)plan->start.z, (double)plan->heading, (double)plan->turn);
}

static void write_picture(FILE *file, const bad_place *place) {
    size_t size = 4 * (place->jpeg_size / 3 + 1) + 1;
    char *text = resize(NULL, size);
    b64_ntop((const unsigned char *)place->jpeg, place->jpeg_size, text, size);
    fprintf(file, "<img alt='The picture at its worst' src='data:image/jpeg;base64,%s'>", text);
    free(text);
}

static void write_place(FILE *file, const bad_place *place, int number, const options *o) {
    const outcome *each = &place->outcome;
    fprintf(file, "<div class=place id=place%d>", number);
    if (place->jpeg) write_picture(file, place);
    fprintf(
        file,
        "<div><b>%d. At %.1f, %.1f, %.1f</b>, %.2f s into its run<br>Lunges: %ld. Cramped frames: %ld. Hidden frames: %ld.<p class=why>",
        number, (double)each->worst_at.x, (double)each->worst_at.y, (double)each->worst_at.z,
        (double)each->worst_frame / SURVEY_FPS, each->tally.flaws[LUNGES], each->tally.flaws[CRAMPED_FRAMES],
        each->tally.flaws[HIDDEN_FRAMES]);
    write_html_lines(file, place->why);
    fputs("</p>", file);
    write_command(file, &each->plan, o);
    fputs("</div></div>\n", file);
}

void survey_write(FILE *file, const survey *v, const options *o, const level *l) {
    write_page_head(file, "Vantage survey");
    fputs(style, file);
    write_totals(file, v, o);
    for (int storey = 0; storey < v->tiles.storeys; storey++) write_storey(file, v, storey, l);
    fputs(v->worst_count ? "<h2>The worst places</h2>\n"
                         : "<h2>The worst places</h2>\n<p>No run had a flaw.\n",
          file);
    for (int i = 0; i < v->worst_count; i++) write_place(file, &v->worst[i], i + 1, o);
}
