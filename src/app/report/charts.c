#include "report/charts.h"

enum { WIDTH = 1000, LEFT = 56, RIGHT = 12, PLOT_HEIGHT = 96, MAP_HEIGHT = 440, MAX_WALLS = 6000 };

void write_html_text(FILE *file, const char *text) {
    for (; *text; text++) {
        if (strchr("<>&\"'", *text))
            fprintf(file, "&#%d;", *text);
        else
            putc((unsigned char)*text < ' ' ? ' ' : *text, file);
    }
}

static double time_to_x(const study *t, double time) {
    return LEFT + (WIDTH - LEFT - RIGHT) * (time - t->start) / fmax(t->now.time - t->start, 1e-9);
}

/* 1, 2 or 5 times a power of ten. */
static double round_up(double x) {
    double power = pow(10, floor(log10(fmax(x, 1e-3))));
    return power * (x <= power ? 1 : x <= 2 * power ? 2 : x <= 5 * power ? 5 : 10);
}

static void time_axis(FILE *file, const study *t, int bottom) {
    double step = round_up((t->now.time - t->start) / 10);
    for (long i = (long)ceil(t->start / step); (double)i * step <= t->now.time + 1e-6; i++) {
        double x = time_to_x(t, (double)i * step);
        fprintf(file,
                "<path class=grid d='M%.1f 6V%d'/><text x='%.1f' y='%d' text-anchor='middle'>%g s</text>", x,
                bottom, fmin(x, WIDTH - 22), bottom + 15, (double)i * step);
    }
}

static int by_size(const void *a, const void *b) {
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

/* A few spikes may run off the top, rather than flatten all the rest. */
static double scale_for(const study *const *studies, size_t count, measure m) {
    float values[2 * MAX_BUCKETS] = {0};
    size_t used = 0;
    for (size_t s = 0; s < count; s++)
        for (size_t i = 0; i < studies[s]->bucket_count; i++)
            if (isfinite(studies[s]->buckets[i].high[m])) values[used++] = studies[s]->buckets[i].high[m];
    qsort(values, used, sizeof *values, by_size);
    return round_up(fminf(values[used ? used - 1 : 0], 2 * values[used * 97 / 100] + 1));
}

void chart_measure(FILE *file, const study *const *studies, size_t count, measure m) {
    double top = scale_for(studies, count, m);
    fprintf(file, "<svg viewBox='0 0 %d %d' role='img'>", WIDTH, PLOT_HEIGHT + 28);
    time_axis(file, studies[0], PLOT_HEIGHT + 6);
    for (int i = 0; i <= 2; i++)
        fprintf(file, "<path class=grid d='M%d %dH%d'/><text x='%d' y='%d' text-anchor='end'>%g</text>", LEFT,
                6 + i * PLOT_HEIGHT / 2, WIDTH - RIGHT, LEFT - 6, 11 + i * PLOT_HEIGHT / 2,
                top * (2 - i) / 2);
    for (size_t s = count; s-- > 0;) {
        char pen = 'M';
        fprintf(file, "<path class=s%zu d='", s);
        for (size_t i = 0; i < studies[s]->bucket_count; i++) {
            const bucket *b = &studies[s]->buckets[i];
            if (isfinite(b->high[m]))
                fprintf(file, "%c%.1f %.1f", pen, time_to_x(studies[0], b->time),
                        6 + PLOT_HEIGHT * fmax(1 - b->high[m] / top, -0.06));
            if (isfinite(b->high[m]) && b->low[m] != b->high[m])
                fprintf(file, "V%.1f", 6 + PLOT_HEIGHT * fmax(1 - b->low[m] / top, -0.06));
            pen = isfinite(b->high[m]) ? 'L' : 'M';
        }
        fputs("'/>", file);
    }
    fputs("</svg>\n", file);
}

void chart_cameras(FILE *file, const study *t) {
    fprintf(file, "<svg viewBox='0 0 %d 56' role='img'>", WIDTH);
    time_axis(file, t, 36);
    for (size_t i = 0; i < t->span_count; i++) {
        const span *s = &t->spans[i];
        double x = time_to_x(t, s->start);
        double width = time_to_x(t, i + 1 < t->span_count ? s[1].start : t->now.time) - x;
        unsigned hue = 0;
        for (const char *c = s->camera; *c; c++) hue = (hue * 131 + (unsigned char)*c * 47u) % 360;
        fprintf(file, "<svg x='%.1f' y='8' width='%.1f' height='26'><title>", x, width);
        write_html_text(file, s->camera);
        fprintf(
            file,
            "</title><rect width='100%%' height='26' fill='hsl(%u 55%% 80%%)' stroke='#fff'/><text class=name x='5' y='17'>",
            hue);
        write_html_text(file, width > 14 ? s->camera : "");
        fputs("</text></svg>", file);
    }
    for (size_t i = 0; i < t->finding_count; i++)
        if (t->findings[i].kind <= CUT)
            fprintf(file, "<path class=%s d='M%.1f 2V38'/>", t->findings[i].kind == CUT ? "cut" : "jump",
                    time_to_x(t, t->findings[i].start));
    fputs("</svg>\n", file);
}

typedef struct map {
    double x, y, scale; /* the world's place at the picture's middle, and pixels per unit */
    bool flat;
} map;

static double depth_of(const map *m, vtg_vec3 p) { return m->flat ? p.y : p.z; }

static double map_x(const map *m, vtg_vec3 p) { return WIDTH / 2.0 + (p.x - m->x) * m->scale; }

static double map_y(const map *m, vtg_vec3 p) {
    return MAP_HEIGHT / 2.0 + (depth_of(m, p) - m->y) * m->scale;
}

static map fit_map(const study *const *studies, size_t count) {
    map m = {.flat = studies[0]->now.flat};
    double low[] = {INFINITY, INFINITY};
    double high[] = {-INFINITY, -INFINITY};
    for (size_t s = 0; s < count; s++) {
        for (size_t i = 0; i < 2 * studies[s]->bucket_count; i++) {
            const bucket *b = &studies[s]->buckets[i / 2];
            vtg_vec3 p = i % 2 && b->has_target ? b->target : b->eye;
            if (b->flat != m.flat) continue;
            low[0] = fmin(low[0], p.x);
            high[0] = fmax(high[0], p.x);
            low[1] = fmin(low[1], depth_of(&m, p));
            high[1] = fmax(high[1], depth_of(&m, p));
        }
    }
    m.x = (low[0] + high[0]) / 2;
    m.y = (low[1] + high[1]) / 2;
    m.scale = 0.88 * fmin(WIDTH / (high[0] - low[0] + 4), MAP_HEIGHT / (high[1] - low[1] + 4));
    return m;
}

/* Where the level is cut by a level plane at the target's chest. */
static void draw_walls(FILE *file, const map *m, const soup *s, float height) {
    int drawn = 0;
    fputs("<path class=wall d='", file);
    for (size_t t = 0; t < s->count && drawn < MAX_WALLS; t++) {
        vtg_vec3 ends[3];
        int found = 0;
        for (size_t i = 0; i < 3; i++) {
            vtg_vec3 a = s->corners[3 * t + i];
            vtg_vec3 b = s->corners[3 * t + (i + 1) % 3];
            if ((a.y < height) != (b.y < height))
                ends[found++] = vtg_lerp(a, b, (height - a.y) / (b.y - a.y));
        }
        if (found == 2) {
            fprintf(file, "M%.1f %.1fL%.1f %.1f", map_x(m, ends[0]), map_y(m, ends[0]), map_x(m, ends[1]),
                    map_y(m, ends[1]));
            drawn++;
        }
    }
    fputs("'/>", file);
}

static void draw_route(FILE *file, const map *m, const study *t, bool of_target, const char *style) {
    char pen = 'M';
    fprintf(file, "<path class=%s d='", style);
    for (size_t i = 0; i < t->bucket_count; i++) {
        const bucket *b = &t->buckets[i];
        vtg_vec3 p = of_target ? b->target : b->eye;
        bool known = b->flat == m->flat && (!of_target || b->has_target);
        if (known) fprintf(file, "%c%.1f %.1f", b->cut ? 'M' : pen, map_x(m, p), map_y(m, p));
        pen = known ? 'L' : 'M';
    }
    fputs("'/>", file);
}

void chart_map(FILE *file, const study *const *studies, size_t count, const level *l) {
    map m = fit_map(studies, count);
    const bucket *first = &studies[0]->buckets[0];
    double bar = round_up(60 / m.scale);
    fprintf(file, "<svg class=map viewBox='0 0 %d %d' role='img'>", WIDTH, MAP_HEIGHT);
    if (!m.flat) draw_walls(file, &m, &l->triangles, first->target.y + 1.2f);
    draw_route(file, &m, studies[0], true, "target");
    for (size_t s = count; s-- > 0;) draw_route(file, &m, studies[s], false, s ? "s1" : "s0");
    fprintf(file, "<circle cx='%.1f' cy='%.1f' r='4'/><text x='%.1f' y='%.1f'>start</text>",
            map_x(&m, first->eye), map_y(&m, first->eye), map_x(&m, first->eye) + 8,
            map_y(&m, first->eye) + 4);
    fprintf(file, "<path class=cut d='M16 %dh%.1f'/><text x='16' y='%d'>%g %s</text></svg>\n",
            MAP_HEIGHT - 14, bar * m.scale, MAP_HEIGHT - 20, bar, m.flat ? "units" : "m");
}
