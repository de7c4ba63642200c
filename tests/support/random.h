/* Random numbers that are the same on every run and machine. CLMM_TEST_SEED picks other ones. */
#ifndef TESTS_SUPPORT_RANDOM_H
#define TESTS_SUPPORT_RANDOM_H

#include <stdint.h>

typedef struct {
    uint64_t state;
} rng;

rng rng_seeded(uint64_t seed);
uint64_t rng_bits(rng *r);

/* Both ends included. */
int64_t rng_between(rng *r, int64_t least, int64_t most);

/* Between -1 and 1. */
double rng_real(rng *r);

#endif
