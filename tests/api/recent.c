#include "lib/api/recent.h"
#include "tests/support/sample.h"
#include "tests/support/test.h"

TEST(only_the_very_same_question_finds_the_last_blueprint)
{
    static mm_recent recent;
    const mm_question asked = {.problem = packed_problem(MM_C64, 30, 20, 10)};
    mm_blueprint kept = {.splits = 7}, found = {0};
    ck_assert(!mm_recent_find(&recent, &asked, &found));
    mm_recent_keep(&recent, &asked, &kept);
    ck_assert(mm_recent_find(&recent, &asked, &found));
    ck_assert_int_eq(found.splits, 7);

    mm_question others[13];
    for (int i = 0; i < COUNT(others); i++)
        others[i] = asked;
    others[0].problem.k++;
    others[1].problem.batch++;
    others[2].problem.lhs.offset++;
    others[3].problem.rhs.col_stride++;
    others[4].problem.rhs.conjugate = true;
    others[5].problem.out.write_only = true;
    others[6].problem.lhs.buffer_alignment = 8;
    others[7].problem.alpha.im += 1;
    others[8].problem.beta.re += 1;
    others[9].problem.beta.im = -0.0;
    others[10].problem.out.type = MM_F32;
    others[11].scratch_limit = 1 << 20;
    others[12].failed_features = 1;
    for (int i = 0; i < COUNT(others); i++)
        ck_assert_msg(!mm_recent_find(&recent, &others[i], &found), "question %d", i);
}
END_TEST
