/* The little of Criterion that the core tests use, for platforms where Debian has no build of it. */
#ifndef TESTS_PORTS_CRITERION_H
#define TESTS_PORTS_CRITERION_H

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct enrolled {
    const char *suite, *name;
    void (*body)(void), (*init)(void), (*fini)(void);
} enrolled;

void enrol(enrolled entry);

#define TestSuite(of, ...)                                                                                   \
    __attribute__((constructor)) static void enrol_##of(void) { enrol((enrolled){#of, __VA_ARGS__}); }
#define Test(of, called)                                                                                     \
    static void of##_##called(void);                                                                         \
    __attribute__((constructor)) static void enrol_##of##_##called(void) {                                   \
        enrol((enrolled){#of, #called, of##_##called});                                                      \
    }                                                                                                        \
    static void of##_##called(void)

#define cr_assert(truth, ...)                                                                                \
    do {                                                                                                     \
        if (!(truth)) {                                                                                      \
            printf("%s:%d: %s is false. ", __FILE__, __LINE__, #truth);                                      \
            printf(" " __VA_ARGS__);                                                                         \
            exit(1);                                                                                         \
        }                                                                                                    \
    } while (0)
#define cr_expect cr_assert
#define cr_assert_not(truth, ...) cr_assert(!(truth), __VA_ARGS__)
#define cr_assert_eq(a, b, ...) cr_assert((a) == (b), __VA_ARGS__)
#define cr_assert_neq(a, b, ...) cr_assert((a) != (b), __VA_ARGS__)
#define cr_assert_lt(a, b, ...) cr_assert((a) < (b), __VA_ARGS__)
#define cr_assert_leq(a, b, ...) cr_assert((a) <= (b), __VA_ARGS__)
#define cr_assert_gt(a, b, ...) cr_assert((a) > (b), __VA_ARGS__)
#define cr_assert_geq(a, b, ...) cr_assert((a) >= (b), __VA_ARGS__)
#define cr_assert_null(a, ...) cr_assert(!(a), __VA_ARGS__)
#define cr_assert_str_eq(a, b, ...) cr_assert(!strcmp(a, b), __VA_ARGS__)
#define cr_skip_test(...) return

#endif
