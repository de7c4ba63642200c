#include "lib/engine/recent.h"
#include "lib/algorithm/algorithm.h"
#include "tests/support/call.h"
#include "tests/support/test.h"

TEST(a_question_that_could_have_another_answer_does_not_find_the_last_blueprint)
{
    static mm_recent recent;
    const mm_question asked = {.problem = packed_problem(MM_C64, 30, 20, 10)};
    mm_blueprint kept = {.splits = 7}, found = {0};
    ck_assert(!mm_recent_find(&recent, &asked, &found));
    mm_recent_keep(&recent, &asked, &kept);
    ck_assert(mm_recent_find(&recent, &asked, &found));
    ck_assert_int_eq(found.splits, 7);

    mm_question others[12];
    for (int i = 0; i < COUNT(others); i++)
        others[i] = asked;
    others[0].problem.k++;
    others[1].problem.batch++;
    others[2].problem.lhs.offset++;
    others[3].problem.rhs.col_stride++;
    others[4].problem.rhs.conjugate = true;
    others[5].problem.out.write_only = true;
    others[6].problem.lhs.buffer_alignment = 8;
    others[7].problem.beta.im += 1;
    others[8].problem.beta.re += 1;
    others[9].problem.out.type = MM_F32;
    others[10].workspace_limit = 1 << 20;
    others[11].problem.precision = MM_PRECISION_TF32;
    for (int i = 0; i < COUNT(others); i++)
        ck_assert_msg(!mm_recent_find(&recent, &others[i], &found), "question %d", i);
}

/* align=both copies an input of bytes that begins half a cache line further on. */
TEST(half_a_cache_line_of_bytes_is_another_alignment)
{
    static mm_recent recent;
    mm_question asked = {.problem = packed_problem(MM_I8, 128, 128, 128)};
    mm_blueprint blueprint = {0};
    mm_recent_keep(&recent, &asked, &blueprint);
    asked.problem.lhs.offset = 128;
    ck_assert(mm_recent_find(&recent, &asked, &blueprint));
    asked.problem.lhs.offset = 64;
    ck_assert(!mm_recent_find(&recent, &asked, &blueprint));
}

static void place(mm_problem *problem, rng *r)
{
    mm_view *tensors[] = {&problem->lhs, &problem->rhs, &problem->out};
    for (int i = 0; i < COUNT(tensors); i++) {
        tensors[i]->offset += 128 * rng_between(r, 0, 1000);
        tensors[i]->buffer_length = rng_between(r, INT64_C(1) << 28, INT64_C(1) << 29);
        tensors[i]->buffer_alignment = 128;
    }
    problem->alpha.re = (double)rng_between(r, 1, 9);
    problem->beta.re *= (double)rng_between(r, 1, 9);
}

static void assert_same_tensor(const mm_view *a, const mm_view *b)
{
    ck_assert(a->offset == b->offset && a->buffer_length == b->buffer_length &&
              a->row_stride == b->row_stride && a->col_stride == b->col_stride);
}

static void assert_same(const mm_blueprint *a, const mm_blueprint *b)
{
    ck_assert_mem_eq(&a->choices, &b->choices, sizeof a->choices);
    ck_assert_mem_eq(&a->recipe, &b->recipe, sizeof a->recipe);
    ck_assert(a->workspace_bytes == b->workspace_bytes && a->problem.m == b->problem.m &&
              a->problem.alpha.re == b->problem.alpha.re &&
              a->problem.beta.re == b->problem.beta.re);
    assert_same_tensor(&a->problem.lhs, &b->problem.lhs);
    assert_same_tensor(&a->problem.rhs, &b->problem.rhs);
    assert_same_tensor(&a->problem.out, &b->problem.out);
}

TEST(what_is_found_for_other_offsets_and_scalars_is_what_would_be_chosen)
{
    static mm_recent recent;
    rng r = rng_seeded(1);
    int compared = 0;
    for (const mm_target *target = mm_targets; target->name; target++) {
        for (int round = 0; round < 100; round++) {
            gemm_call call = random_call(gemm_types[round % GEMM_TYPES], 3000, &r);
            mm_question first = {.problem = call_problem(&call)}, second = first;
            place(&first.problem, &r);
            place(&second.problem, &r);
            mm_blueprint kept, found, chosen;
            char why[MM_TEXT_SIZE];
            if (!mm_blueprint_choose(&kept, &first.problem, &target->device, NULL, why))
                continue;
            mm_recent_keep(&recent, &first, &kept);
            ck_assert(mm_recent_find(&recent, &second, &found));
            ck_assert(mm_blueprint_choose(&chosen, &second.problem, &target->device, NULL, why));
            assert_same(&found, &chosen);
            compared++;
        }
    }
    ck_assert_int_gt(compared, 1000);
}
