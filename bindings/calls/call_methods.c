/* The methods of objects. The core lists them, checks them and runs them. */
#include "caller.h"

enum { MAX_RESULTS = 8 };

/* One result is given as it is. Two or three numbers are a vector, and any others a map by their names. */
static vtg_result give_results(caller *c, const vtg_method *method, vtg_value results, vtg_value *out) {
    vtg_value pairs[2 * MAX_RESULTS];
    vtg_property described;
    bool are_numbers = true;
    for (size_t i = 0; vtg_result_at(c->world, method, i, &described); i++) {
        vtg_value each = results.items[i];
        pairs[2 * i] = vtg_string(described.name);
        TRY(described.flags & VTG_BYTES ? give_bytes(c, each.string, each.size, &pairs[2 * i + 1])
                                        : give(c, each, &pairs[2 * i + 1]));
        are_numbers &= described.kind == VTG_KIND_NUMBER;
    }
    if (results.size == 1) *out = pairs[1];
    if (results.size <= 1) return VTG_OK;
    if (!are_numbers) return give(c, vtg_map(pairs, results.size), out);
    TRY(give(c, results, out));
    return results.size == 3 ? expect(c, method->name, 'v', out) : VTG_OK;
}

/* The object, the method's name, and its arguments. */
static vtg_result method(caller *c, const vtg_value *a, vtg_value *out) {
    const vtg_method *called = vtg_method_of(c->world, a[0].id, a[1].string);
    bool makes = called && called->flags & VTG_METHOD_MAKES;
    vtg_author previous = makes ? become_author(c) : (vtg_author){0};
    vtg_value results;
    vtg_result result = vtg_call(c->world, a[0].id, a[1].string, a + 2, MAX_ARGUMENTS - 2, &results);
    if (makes) vtg_set_author(c->world, previous);
    return result == VTG_OK && called ? give_results(c, called, results, out) : result;
}

const call method_calls[] = {
    {"method", "osxxxxxx", method},
    {NULL, NULL, NULL},
};
