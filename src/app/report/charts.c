#include "report/charts.h"

enum { WIDTH = 1000, LEFT = 56, RIGHT = 12, PLOT_HEIGHT = 96, MAP_HEIGHT = 440, MAX_WALLS = 6000 };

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

/* The values at a chart's foot and top. */
typedef struct range {
    double low, high;
} range;

static void begin_chart(FILE *file, const study *t, range r) {
    fprintf(file, "<svg viewBox='0 0 %d %d' role='img'>", WIDTH, PLOT_HEIGHT + 28);
    time_axis(file, t, PLOT_HEIGHT + 6);
    for (int i = 0; i <= 2; i++)
        fprintf(file, "<path class=grid d='M%d %dH%d'/><text x='%d' y='%d' text-anchor='end'>%g</text>", LEFT,
                6 + i * PLOT_HEIGHT / 2, WIDTH - RIGHT, LEFT - 6, 11 + i * PLOT_HEIGHT / 2,
                r.low + (r.high - r.low) * (2 - i) / 2);
}

static double value_to_y(range r, double value) {
    return 6 + PLOT_HEIGHT * fmax(1 - (value - r.low) / (r.high - r.low), -0.06);
}

/* `timed` gives the time axis. A frame with no value is a gap, or with `rests` is at 0. */
static void draw_series(FILE *file, const study *t, const study *timed, size_t series, range r, size_t style,
                        bool rests) {
    char pen = 'M';
    fprintf(file, "<path class=s%zu d='", style);
    for (size_t i = 0; i < t->bucket_count; i++) {
        const bucket *b = &t->buckets[i];
        bool has_value = isfinite(b->high[series]);
        if (has_value || rests)
            fprintf(file, "%c%.1f %.1f", pen, time_to_x(timed, b->time),
                    value_to_y(r, has_value ? b->high[series] : 0));
        if (has_value && b->low[series] != b->high[series])
            fprintf(file, "V%.1f", value_to_y(r, b->low[series]));
        pen = has_value || rests ? 'L' : 'M';
    }
    fputs("'/>", file);
}

void chart_measure(FILE *file, const study *const *studies, size_t count, measure m) {
    range r = {0, scale_for(studies, count, m)};
    begin_chart(file, studies[0], r);
    for (size_t s = count; s-- > 0;) draw_series(file, studies[s], studies[0], m, r, s, false);
    fputs("</svg>\n", file);
}

void chart_lines(FILE *file, const study *t, const size_t *lines, size_t count, bool rests) {
    range r = {0, 0};
    for (size_t i = 0; i < count * t->bucket_count; i++) {
        const bucket *b = &t->buckets[i / count];
        r.low = fmin(r.low, b->low[MEASURE_COUNT + lines[i % count]]);
        r.high = fmax(r.high, b->high[MEASURE_COUNT + lines[i % count]]);
    }
    r = (range){r.low < 0 ? -round_up(-r.low) : 0, round_up(r.high)};
    begin_chart(file, t, r);
    for (size_t i = 0; i < count; i++)
        draw_series(file, t, t, MEASURE_COUNT + lines[i], r, i % LINE_STYLES, rests);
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

void chart_walls(FILE *file, const soup *s, float height, vtg_vec3 origin) {
    int drawn = 0;
    fputs("<path class=wall d='", file);
    for (size_t t = 0; t < s->count && drawn < MAX_WALLS; t++) {
        vtg_vec3 ends[3];
        int found = 0;
        for (size_t i = 0; i < 3; i++) {
            vtg_vec3 a = s->corners[3 * t + i];
            vtg_vec3 b = s->corners[3 * t + (i + 1) % 3];
            if ((a.y < height) != (b.y < height))
                ends[found++] = vtg_sub(vtg_lerp(a, b, (height - a.y) / (b.y - a.y)), origin);
        }
        if (found == 2) {
            fprintf(file, "M%.2f %.2fL%.2f %.2f", (double)ends[0].x, (double)ends[0].z, (double)ends[1].x,
                    (double)ends[1].z);
            drawn++;
        }
    }
    fputs("'/>", file);
}

static void draw_walls(FILE *file, const map *m, const soup *s, float height) {
    fprintf(file, "<g transform='translate(%d %d) scale(%g)'>", WIDTH / 2, MAP_HEIGHT / 2, m->scale);
    chart_walls(file, s, height, vtg_vec((float)m->x, 0, (float)m->y));
    fputs("</g>", file);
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
