/* A layer's tables of `set`, `scale` and `add`, read as terms on the properties of a class. */
#ifndef VTG_WORLD_LAYER_TERMS_H
#define VTG_WORLD_LAYER_TERMS_H

#include "object/overlay.h"
#include "world/world.h"

enum { MAX_TERMS = 24 };

typedef enum term_kind { SETS, SCALES, ADDS, TERM_KINDS } term_kind;

typedef struct term {
    const field *field;
    term_kind kind;
    int width;
    amount operand;
} term;

typedef struct terms {
    const class *class; /* that they were read for, or NULL */
    int count;
    term each[MAX_TERMS];
} terms;

/* The class is NULL for a layer on a view, whose names need only be those of some camera. */
vtg_result terms_check(core *c, const class *of, const cell tables[TERM_KINDS]);
/* It leaves out what the class lacks. `origin` is what the places in `set` are measured from. */
void terms_read(terms *out, const class *of, const cell tables[TERM_KINDS], vtg_vec3 origin);
void term_apply(const term *t, double strength, amount *value);
/* Converts one of the tables between spaces, by the unit of each property that it names. */
vtg_result terms_convert(core *c, const class *of, term_kind op, const conversion *by, arena *scratch,
                         vtg_value *table);

#endif
