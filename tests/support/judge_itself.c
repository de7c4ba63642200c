/* Most other tests are only as strict as the judge. */
#include "tests/support/judge.h"
#include "tests/support/test.h"
#include <math.h>

/* 1x1x10 of ones, judged by the bound: 12 roundings of the sum and one more, each 10 * 2^-24. */
static bool accepts(double result, int64_t stray_index)
{
    mm_problem problem = packed_problem(MM_F32, 1, 1, 10);
    problem.out.offset = 1;
    rng r = rng_seeded(0);
    sample s = sample_create(&problem, FILL_ONES, &r);
    s.fill = FILL_REAL;
    mm_store(MM_F32, s.out, stray_index, (mm_value){0, 0});
    mm_store(MM_F32, s.out, 1, (mm_value){result, 0});
    bool accepted = !sample_fault(&s);
    sample_destroy(&s);
    return accepted;
}

TEST(the_judge_holds_results_to_the_bound)
{
    ck_assert(accepts(10, 1));
    ck_assert(accepts(10 + 128 * 0x1p-24, 1));
    ck_assert(!accepts(10 + 144 * 0x1p-24, 1));
    ck_assert(!accepts(NAN, 1));
}

TEST(the_judge_sees_a_write_on_either_side)
{
    ck_assert(!accepts(10, 0));
    ck_assert(!accepts(10, 2));
}
