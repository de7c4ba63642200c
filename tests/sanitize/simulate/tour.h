/* The tour is clmm check's walk for a device that is ten thousand times slower. It draws the same
 * candidates, covers the same traits, and takes the programs that cost least to simulate. */
#ifndef TESTS_SANITIZE_SIMULATE_TOUR_H
#define TESTS_SANITIZE_SIMULATE_TOUR_H

#include "tools/check/walk.h"

enum { MOST_STOPS = 512 };

typedef struct {
    walk_step step;
    const mm_device *device;
} stop;

typedef struct {
    stop stops[MOST_STOPS];
    int count;
    bool pairs[MOST_TRAITS][MOST_TRAITS]; /* a trait with itself stands for that trait alone */
} tour;

/* Adds stops on `device` until it has nothing more that the tour lacks. `t` starts as zeros. */
void tour_extend(tour *t, const mm_device *device, const walk_scope *scope);

#endif
