/* The candidates, for devices that we need not have. */
#include "tools/tune/moves.h"
#include "lib/algorithm/algorithm.h"
#include "tests/support/opencl.h"
#include "tests/support/test.h"
#include "tools/shapes/shape.h"
#include <string.h>

static const char *const targets[] = {"avx2", "sm_80", "sm_90", "gfx942"};

/* What is saved is a candidate's text, so that must give the candidate again. */
TEST_EACH(candidates_start_cheap_and_end_and_survive_being_saved,
          COUNT(targets) * (MM_INPUT_END - 1))
{
    shape item = large_shape;
    item.type = (mm_type)(MM_F16 + _i / COUNT(targets));
    item.m = _i % 3 ? 4096 : 4097;
    item.n = _i % 5 ? 4096 : 32;
    mm_problem problem;
    assert_ok(shape_problem(&problem, &item));
    static moves from;
    from = (moves){.problem = &problem, .device = mm_target_named(targets[_i % COUNT(targets)])};
    mm_blueprint start, next, again;
    ck_assert(moves_take(&start, &from, NULL));
    ck_assert(!moves_take(&next, &from, &start.choices));

    mm_choices split = start.choices;
    split.splits = 2 * start.splits;
    bool can_split = mm_blueprint_make(&next, &problem, from.device, &split, NULL);

    int count = 0;
    for (; moves_next(&next, &from, &start); count++) {
        char text[MM_TEXT_SIZE], why[MM_TEXT_SIZE];
        moves_describe(text, &start.choices, &next.choices);
        ck_assert_msg(count > 0 || !can_split || next.choices.splits != start.choices.splits ||
                          strstr(text, "residents=") || strstr(text, "stream_k="),
                      "the first is %s", text);
        mm_choices saved;
        mm_blueprint_describe(text, &next);
        ck_assert(mm_choices_parse(&saved, text, why));
        ck_assert_msg(mm_blueprint_choose(&again, &problem, from.device, &saved, why), "%s: %s",
                      text, why);
        ck_assert_msg(memcmp(&again.recipe, &next.recipe, sizeof next.recipe) == 0 &&
                          again.splits == next.splits,
                      "%s", text);
        ck_assert(!next.recipe.emulated);
    }
    ck_assert_int_gt(count, 10);
    ck_assert_int_lt(count, 200);
}
