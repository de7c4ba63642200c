/* Copies of inputs whose lines straddle cache lines, and the writer for outputs that do. */
#include "lib/problem/check.h"
#include "tests/support/blueprints.h"
#include "tests/support/test.h"
#include <stdio.h>
#include <string.h>

/* The lines of A are 16 bytes longer than whole cache lines if `a_straddles`, and so for B. */
static mm_problem with_lines(bool a_straddles, bool b_straddles)
{
    mm_problem problem = packed_problem(MM_F16, 64 + 8 * a_straddles, 40, 128 + 8 * b_straddles);
    mm_problem_bind_ideal(&problem, mm_target_named("sm_90"));
    return problem;
}

TEST_EACH(align_copies_a_named_input_only_if_its_lines_straddle, 4 * 4)
{
    static const char *const names[] = {"yes", "lhs", "rhs", "both"};
    int named = _i % 4, straddling = _i / 4, copied = named & straddling;
    mm_problem problem = with_lines(straddling & 1, straddling & 2);
    char text[MM_TEXT_SIZE];
    snprintf(text, sizeof text, "swap=no align=%s", names[named]);
    mm_blueprint blueprint = blueprint_from_text(&problem, mm_target_named("sm_90"), text);
    ck_assert_int_eq(blueprint.aligns[MM_LHS], copied & 1);
    ck_assert_int_eq(blueprint.aligns[MM_RHS], copied >> 1);
    ck_assert_int_eq(blueprint.choices.align, MM_YES + copied);
    rng r = rng_seeded((uint64_t)_i);
    assert_ref_is_right(&blueprint, &problem, FILL_SIGNS, &r);
}

TEST(an_offset_makes_lines_straddle_too)
{
    mm_problem problem = with_lines(false, false);
    problem.lhs.offset = 8;
    mm_blueprint blueprint =
        blueprint_from_text(&problem, mm_target_named("sm_90"), "swap=no align=both");
    ck_assert(blueprint.aligns[MM_LHS] && !blueprint.aligns[MM_RHS]);
}

/* Every block fetches all of the small input, and the large one is fetched once. */
TEST(hopper_copies_a_small_input_that_straddles_if_it_has_the_room)
{
    mm_device device = *mm_target_named("sm_90");
    mm_problem problem = packed_problem(MM_F16, 184, 50000, 8192);
    mm_problem_bind_ideal(&problem, &device);
    mm_blueprint blueprint = blueprint_from_text(&problem, &device, "");
    int small = blueprint.choices.swap == MM_YES ? MM_RHS : MM_LHS;
    ck_assert(blueprint.aligns[small] && !blueprint.aligns[!small]);

    device.workspace_limit = 2 << 20;
    blueprint = blueprint_from_text(&problem, &device, "");
    ck_assert(!blueprint.aligns[MM_LHS] && !blueprint.aligns[MM_RHS]);
}

static const struct {
    const char *target, *choices;
    mm_type type;
    const char *refusal;
} writers[] = {
    {"sm_90", "tiles=1x8 partitions=4x1", MM_F32, NULL},
    {"sm_86", "tiles=1x8 partitions=4x1 chunk=16", MM_F16, NULL},
    {"sm_90", "tiles=1x4 partitions=2x2", MM_F32, "Nx1, not 2x2"},
    {"sm_90", "tiles=1x6 partitions=4x1 chunk=24", MM_F32, "a power of two"},
    {"sm_90", "tiles=1x4 partitions=4x1", MM_C64, "real numbers"},
    {"gfx942", "tiles=1x4 partitions=4x1", MM_F32, "mma.sync"},
};

TEST_EACH(the_writer_of_rows_says_what_it_needs, COUNT(writers))
{
    mm_problem problem = packed_problem(writers[_i].type, 1001, 1001, 20);
    mm_choices choices;
    char why[MM_TEXT_SIZE] = "";
    ck_assert(mm_choices_parse(&choices, writers[_i].choices, why));
    choices.tile = MM_TILE_ACCELERATED;
    choices.writer = MM_WRITER_ROWS;
    mm_blueprint blueprint;
    bool is_made = mm_blueprint_choose(&blueprint, &problem, mm_target_named(writers[_i].target),
                                       &choices, why);
    ck_assert_msg(writers[_i].refusal ? !is_made && strstr(why, writers[_i].refusal) : is_made,
                  "%s", why);
}
