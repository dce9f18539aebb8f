/* The view in every frame, as CSV. Nine digits give each float back exactly. */
#include "report/study.h"

void trace_begin(FILE *file) { fputs("time,x,y,z,qx,qy,qz,qw,fov,camera,cut,clearance\n", file); }

/* A spreadsheet would run a name that starts like a formula, so that gets an apostrophe. */
static void write_text(FILE *file, const char *text) {
    const char *first = text + strspn(text, " ");
    bool like_formula = *first && strchr("=+-@\t\r\n", *first);
    bool quoted = like_formula || strpbrk(text, ",;\"\t\r\n");
    if (quoted) fputs(like_formula ? "\"'" : "\"", file);
    for (; *text; text++) {
        if (*text == '"') putc('"', file);
        putc(*text, file);
    }
    if (quoted) putc('"', file);
}

void trace_frame(FILE *file, const study *t) {
    const sample *s = &t->now;
    vtg_vec3 p = s->eye.position;
    vtg_quat q = s->eye.rotation;
    float numbers[] = {p.x, p.y, p.z, q.x, q.y, q.z, q.w, s->fov};
    fprintf(file, "%.6f,", s->time);
    for (size_t i = 0; i < COUNT(numbers); i++) fprintf(file, "%.9g,", (double)numbers[i]);
    write_text(file, t->camera);
    fprintf(file, ",%d,%.4f\n", s->cut, (double)s->clearance);
}
