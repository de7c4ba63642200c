/* What a run has done, in memory that all its processes share. */
#ifndef TESTS_SOAK_TALLY_H
#define TESTS_SOAK_TALLY_H

#include "tests/soak/product.h"

#include <stdatomic.h>

typedef struct {
    atomic_long passed, failed, builds, themes, forks, forced;
    atomic_long types[MM_INPUT_END], entries[ENTRY_END], sizes[SIZE_END];
    atomic_bool reached[MOST_TRAITS], has_named_device;
    double start; /* seconds */
} tally;

/* One for the whole run. It is made before the first fork. */
extern tally *totals;

bool tally_create(void);

/* Prints it, unless another process has. */
void tally_name_device(const mm_device *device);

/* Returns how many products have passed, with this one. */
long tally_add(const product *p);

/* That this process has made, from source or from the cache. */
long tally_own_programs(void);

double tally_seconds(void);
void tally_print(void);

const char *entry_name(entry_point entry);

#endif
