/* The threads of one process, and the handles that they share. */
#ifndef TESTS_SOAK_CREW_H
#define TESTS_SOAK_CREW_H

#include "tests/soak/attempt.h"
#include "tests/soak/soak.h"
#include "tools/check/step.h"

enum { MOST_THREADS = 64 };

typedef struct {
    const soak_options *options;
    step_report *report; /* names the products under way, for after a crash */
    workbench shared;
    repertoire repertoire;
} crew;

/* False after a failure. It is to be destroyed either way. */
bool crew_create(crew *c, const soak_options *options, step_report *report);
void crew_destroy(crew *c);

/* False after a failure. */
bool crew_theme(theme *t, crew *c, int64_t number);

/* Runs `count` products from the `first`. The themes take turns, so the nth is the product of index
 * n / theme_count in its theme. */
void crew_run(crew *c, const theme *themes, int theme_count, int64_t first, int64_t count);

#endif
