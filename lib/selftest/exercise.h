/* The small product that tests a program, and its exact answer. Nothing here calls OpenCL. */
#ifndef MM_SELFTEST_EXERCISE_H
#define MM_SELFTEST_EXERCISE_H

#include "lib/blueprint/blueprint.h"

/* Inputs are whole numbers from -4 to 4 but 0, which every type holds. With this k, no real sum
 * reaches 2^13, which is all that NVIDIA's fp8 instructions keep. */
enum { MM_EXERCISE_K = 272 };

/* One row of an input, as the kernel sees it: rows by k. */
typedef struct {
    int16_t re[MM_EXERCISE_K], im[MM_EXERCISE_K];
} mm_exercise_row;

/* The values follow no pattern that a wrong layout could preserve. */
void mm_exercise_fill(mm_exercise_row *values, int input, int row, bool is_complex);

/* The element of the product that two rows give, rounded to the output type. */
mm_value mm_exercise_answer(const mm_recipe *recipe, const mm_exercise_row *lhs,
                            const mm_exercise_row *rhs);

/* Whether `found` is that element. Where the instruction does not sum exactly, it may be the
 * rounding of anything within a quarter: a wrong layout is off by whole numbers. */
bool mm_exercise_accepts(const mm_recipe *recipe, const mm_exercise_row *lhs,
                         const mm_exercise_row *rhs, mm_value found);

/* One launch of the recipe's own program on packed operands that run in its directions. They are
 * aligned, but no whole number of blocks. The output is row-major. */
bool mm_exercise_blueprint(mm_blueprint *blueprint, const mm_recipe *recipe,
                           const mm_device *device, char *why);

/* Whether the recipe's program can compute the exercise. */
bool mm_exercise_suits(const mm_recipe *recipe);

#endif
