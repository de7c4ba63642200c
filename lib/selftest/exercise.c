#include "lib/selftest/exercise.h"

#include "lib/base/arithmetic.h"
#include "lib/blueprint/mma.h"
#include "lib/blueprint/passes/panels.h"
#include "lib/blueprint/tensor.h"
#include "lib/problem/check.h"

/* Enough for many tiles of any instruction, so that two of a tile's places cannot agree in all. */
enum { LEAST_ROWS = 128 };

/* Elements in the widest vector. */
enum { GRAIN = 16 };

static int16_t value_at(uint32_t place)
{
    for (int round = 0; round < 3; round++)
        place = (place ^ place >> 15) * 0x9e3779b1U + 1;
    int size = 1 + (int)(place >> 29 & 3);
    return (int16_t)(place >> 31 ? -size : size);
}

void mm_exercise_fill(mm_exercise_row *values, int input, int row, bool is_complex)
{
    *values = (mm_exercise_row){0};
    for (int k = 0; k < MM_EXERCISE_K; k++) {
        uint32_t place = 2 * (uint32_t)((2 * row + input) * MM_EXERCISE_K + k);
        values->re[k] = value_at(place);
        if (is_complex)
            values->im[k] = value_at(place + 1);
    }
}

static int dot(const int16_t *lhs, const int16_t *rhs)
{
    int sum = 0;
    for (int k = 0; k < MM_EXERCISE_K; k++)
        sum += lhs[k] * rhs[k];
    return sum;
}

mm_value mm_exercise_answer(const mm_recipe *recipe, const mm_exercise_row *lhs,
                            const mm_exercise_row *rhs)
{
    mm_value sum = {dot(lhs->re, rhs->re), 0};
    if (mm_type_is_complex(recipe->input_type)) {
        int lhs_sign = recipe->inputs[MM_LHS].conjugate ? -1 : 1;
        int rhs_sign = recipe->inputs[MM_RHS].conjugate ? -1 : 1;
        sum.re -= lhs_sign * rhs_sign * dot(lhs->im, rhs->im);
        sum.im = lhs_sign * dot(lhs->im, rhs->re) + rhs_sign * dot(lhs->re, rhs->im);
    }
    return mm_round(recipe->output_type, sum);
}

bool mm_exercise_accepts(const mm_recipe *recipe, const mm_exercise_row *lhs,
                         const mm_exercise_row *rhs, mm_value found)
{
    if (mm_sums_wholes_exactly(recipe)) {
        mm_value answer = mm_exercise_answer(recipe, lhs, rhs);
        return found.re == answer.re && found.im == answer.im;
    }
    double sum = dot(lhs->re, rhs->re);
    return found.re >= mm_round(recipe->output_type, (mm_value){sum - 0.25, 0}).re &&
           found.re <= mm_round(recipe->output_type, (mm_value){sum + 0.25, 0}).re;
}

static int64_t rows_of(const mm_recipe *recipe, int input)
{
    return mm_round_up(mm_max(mm_recipe_rows(recipe, input), LEAST_ROWS) + 1, GRAIN);
}

static mm_tensor input_tensor(const mm_recipe *recipe, int input)
{
    const mm_input_recipe *side = &recipe->inputs[input];
    return (mm_tensor){.type = recipe->input_type,
                       .conjugate = side->conjugate,
                       .row_stride = side->k_major ? MM_EXERCISE_K : 1,
                       .col_stride = side->k_major ? 1 : rows_of(recipe, input)};
}

bool mm_exercise_suits(const mm_recipe *recipe)
{
    return recipe->global != MM_GLOBAL_SMALL && !mm_recipe_has_extras(recipe);
}

bool mm_exercise_blueprint(mm_blueprint *blueprint, const mm_recipe *recipe,
                           const mm_device *device, char *why)
{
    int64_t cols = rows_of(recipe, MM_RHS);
    *blueprint = (mm_blueprint){
        .choices = {.swap = MM_NO},
        .recipe = *recipe,
        .problem = {.m = rows_of(recipe, MM_LHS),
                    .n = cols,
                    .k = MM_EXERCISE_K,
                    .batch = 1,
                    .lhs = input_tensor(recipe, MM_LHS),
                    .rhs = mm_transposed(input_tensor(recipe, MM_RHS)),
                    .out = {.type = recipe->output_type, .row_stride = cols, .col_stride = 1},
                    .alpha = {1, 0}},
        .block = {mm_recipe_rows(recipe, MM_LHS), mm_recipe_rows(recipe, MM_RHS)},
        .splits = 1,
        .split_depth = mm_round_up(MM_EXERCISE_K, recipe->depth),
        /* One work-group takes every block, so that the ring wraps and each team has a turn. */
        .residents = 1};
    mm_problem_bind_ideal(&blueprint->problem, device);
    return mm_panels_fit(blueprint, device, why);
}
