#include "tests/support/random.h"
#include <stdlib.h>

rng rng_seeded(uint64_t seed)
{
    const char *text = getenv("CLMM_TEST_SEED");
    rng r = {seed + ((text ? strtoull(text, NULL, 10) : 0) << 32)};
    return (rng){rng_bits(&r)};
}

/* SplitMix64. */
uint64_t rng_bits(rng *r)
{
    uint64_t bits = r->state += UINT64_C(0x9e3779b97f4a7c15);
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

int64_t rng_between(rng *r, int64_t least, int64_t most)
{
    return least + (int64_t)(rng_bits(r) % (uint64_t)(most - least + 1));
}

double rng_real(rng *r)
{
    return (double)(rng_bits(r) >> 11) * 0x1p-52 - 1;
}
