/* Random numbers that are the same on every machine, so that a failure can be repeated. */
#ifndef TOOLS_CHECK_DICE_H
#define TOOLS_CHECK_DICE_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} dice;

/* From 0 to sides - 1: the high bits of a linear congruential generator, mixed once more. */
static inline int roll(dice *d, int sides)
{
    d->state = d->state * UINT64_C(6364136223846793005) + UINT64_C(1442695040888963407);
    uint64_t bits = (d->state ^ d->state >> 32) * UINT64_C(0x9e3779b97f4a7c15);
    return (int)((bits >> 32) * (uint64_t)sides >> 32);
}

#endif
