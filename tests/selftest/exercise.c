#include "lib/selftest/exercise.h"
#include "lib/blueprint/mma.h"
#include "lib/blueprint/tensor.h"
#include "lib/problem/check.h"
#include "ref/ref.h"
#include "tests/support/sample.h"
#include "tests/support/test.h"
#include <stdlib.h>

/* Every exercise has at least these. */
enum { ROWS = 128 };

static mm_exercise_row rows[2][ROWS];

static void fill_rows(void)
{
    for (int input = MM_LHS; input <= MM_RHS; input++)
        for (int row = 0; row < ROWS; row++)
            mm_exercise_fill(&rows[input][row], input, row, false);
}

TEST_EACH(every_type_holds_the_values_and_13_bits_their_sums, MM_INPUT_END - MM_F16)
{
    fill_rows();
    for (int i = 0; i < 2 * ROWS * MM_EXERCISE_K; i++) {
        int value = rows[i % 2][i / 2 % ROWS].re[i / 2 / ROWS];
        if (mm_round(MM_F16 + _i, (mm_value){value, 0}).re != value || value == 0 ||
            value * value * MM_EXERCISE_K >= 1 << 13)
            ck_abort_msg("%d does not suit %s", value, mm_type_name(MM_F16 + _i));
    }
}

static int element(int matrix, int row, int col)
{
    static const mm_recipe narrowest = {.input_type = MM_BF16, .output_type = MM_BF16};
    if (matrix == CLMM_MATRIX_C)
        return (int)mm_exercise_answer(&narrowest, &rows[MM_LHS][row], &rows[MM_RHS][col]).re;
    return rows[matrix == CLMM_MATRIX_A ? MM_LHS : MM_RHS][row].re[col];
}

/* Whether two places of a tile hold different values in some tile. */
static bool tells_apart(int matrix, int height, int width, int one, int other)
{
    int cols = matrix == CLMM_MATRIX_C ? ROWS : MM_EXERCISE_K;
    for (int row = 0; row + height <= ROWS; row += height)
        for (int col = 0; col + width <= cols; col += width)
            if (element(matrix, row + one / width, col + one % width) !=
                element(matrix, row + other / width, col + other % width))
                return true;
    return false;
}

TEST_EACH(no_two_places_of_an_instruction_can_be_mistaken_unseen, MM_MMA_END - 1)
{
    const mm_instruction *instruction = &mm_instructions[_i + 1];
    fill_rows();
    for (int matrix = CLMM_MATRIX_A; matrix <= CLMM_MATRIX_C; matrix++) {
        int height = matrix == CLMM_MATRIX_B ? instruction->n : instruction->m;
        int width = matrix == CLMM_MATRIX_C ? instruction->n : instruction->k;
        for (int one = 0; one < height * width; one++)
            for (int other = 0; other < one; other++)
                if (!tells_apart(matrix, height, width, one, other))
                    ck_abort_msg("%s, matrix %d: %d and %d", instruction->name, matrix, one, other);
    }
}

/* bf16 holds only even numbers from 256 on, so a last place decides which way an odd sum goes. */
TEST(an_inexact_sum_may_round_either_way_but_not_be_another_number)
{
    mm_recipe rdna = {.mma = MM_MMA_GFX11_BF16, .input_type = MM_BF16, .output_type = MM_BF16};
    const mm_exercise_row lhs = {.re = {257}}, rhs = {.re = {1}};
    for (int emulated = 0; emulated < 2; emulated++) {
        rdna.emulated = emulated;
        for (int found = 254; found <= 260; found += 2)
            ck_assert_int_eq(mm_exercise_accepts(&rdna, &lhs, &rhs, (mm_value){found, 0}),
                             found == 256 || (found == 258 && !emulated));
    }
}

static void *input_of(const mm_problem *problem, int input, mm_exercise_row *values)
{
    mm_tensor tensor = mm_input_tensor(problem, input);
    void *elements = malloc(tensor_bytes(&tensor));
    for (int row = 0; row < (input == MM_LHS ? problem->m : problem->n); row++) {
        mm_exercise_fill(&values[row], input, row, mm_type_is_complex(tensor.type));
        for (int k = 0; k < MM_EXERCISE_K; k++)
            mm_store(tensor.type, elements, tensor_index(&tensor, 0, row, k),
                     (mm_value){values[row].re[k], values[row].im[k]});
    }
    return elements;
}

static void assert_ref_gives_the_answer(const mm_blueprint *exercise)
{
    const mm_problem *p = &exercise->problem;
    mm_exercise_row *values = malloc((size_t)(p->m + p->n) * sizeof *values);
    void *lhs = input_of(p, MM_LHS, values), *rhs = input_of(p, MM_RHS, values + p->m);
    void *out = malloc(tensor_bytes(&p->out));
    ck_assert_int_eq(mm_ref_product(exercise, lhs, rhs, out), REF_SUCCESS);
    int wrong = 0;
    for (int64_t i = 0; i < p->m * p->n; i++) {
        mm_value found = mm_load(p->out.type, out, i);
        mm_value answer =
            mm_exercise_answer(&exercise->recipe, &values[i / p->n], &values[p->m + i % p->n]);
        wrong += found.re != answer.re || found.im != answer.im;
    }
    ck_assert_int_eq(wrong, 0);
    free(values);
    free(lhs);
    free(rhs);
    free(out);
}

/* Sound units must not fail. Hopper's programs run nowhere else, so ref/ stands in. */
TEST_EACH(a_right_product_gives_the_answer, MM_INPUT_END - MM_F16)
{
    const mm_device *device = mm_target_named("sm_90");
    mm_problem problem = packed_problem(MM_F16 + _i, 2048, 2048, 2048);
    if (_i & 1)
        problem.lhs = mm_transposed(problem.lhs);
    if (_i & 2)
        problem.rhs = mm_transposed(problem.rhs);
    problem.lhs.conjugate = mm_type_is_complex(problem.lhs.type);
    problem.rhs.conjugate = problem.rhs.type == MM_C128;
    mm_problem_bind_ideal(&problem, device);
    mm_blueprint chosen, exercise;
    char why[MM_TEXT_SIZE];
    ck_assert_msg(mm_blueprint_choose(&chosen, &problem, device, NULL, why), "%s", why);
    ck_assert_msg(mm_exercise_blueprint(&exercise, &chosen.recipe, device, why), "%s", why);
    assert_ref_gives_the_answer(&exercise);
}
