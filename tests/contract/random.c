/* Random calls of every kind. A failure's iteration number is its seed. */
#include "tests/support/call.h"
#include "tests/support/test.h"

static void verify_random_calls(int seed, int calls, int64_t largest)
{
    rng r = rng_seeded((uint64_t)seed);
    for (int i = 0; i < calls; i++) {
        gemm_call call = random_call(gemm_types[seed % GEMM_TYPES], largest, &r);
        call_verify(test_handle(), &call, i % 2 ? FILL_REAL : FILL_WHOLE);
    }
}

TEST_EACH(random_small_calls_are_right, GEMM_TYPES * 4)
{
    verify_random_calls(_i, 100, 70);
}

TEST_EACH(random_calls_of_several_blocks_are_right, GEMM_TYPES)
{
    verify_random_calls(_i + 100 * GEMM_TYPES, 12, 500);
}
