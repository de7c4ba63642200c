/* The routines' own kernels, and the product kernel's triangle, on the device. Most sizes keep
 * within a leaf, because each further product is seconds of compiling. */
#include "lib/engine/choose.h"
#include "lib/engine/handle.h"
#include "lib/engine/launch.h"
#include "tests/routines/support.h"

static const struct {
    mm_type type;
    leaf_kind leaves;
    int64_t order;
} families[] = {{MM_F64, LEAVES_USUAL, 61},
                {MM_C64, LEAVES_USUAL, 61},
                {MM_F32, LEAVES_PARALLEL, 123},
                {MM_C128, LEAVES_PARALLEL, 59}};

static void assert_family_right(int family, int routine, int64_t m, int64_t n, int form,
                                system_kind system)
{
    assert_right_on(test_handle(),
                    (routine_spec){routine, families[family].type, {m, n}, form, system},
                    families[family].leaves);
}

TEST_EACH(substitution_is_right_in_every_form, COUNT(families))
{
    for (int form = 0; form < ROUTINE_FORMS; form++)
        assert_family_right(_i, MM_ROUTINE_trsm, families[_i].order - form % 19, 43, form,
                            form % 2 ? SYSTEM_GRADED : SYSTEM_ORDINARY);
    assert_family_right(_i, MM_ROUTINE_trsm, 3, 1, 0, SYSTEM_ORDINARY);
    assert_family_right(_i, MM_ROUTINE_trsm, 19, 19, 0, SYSTEM_SUBNORMAL);
}

TEST_EACH(solves_within_a_leaf_are_right, COUNT(families))
{
    for (int form = 0; form < 12; form++) {
        system_kind system = form % SYSTEM_SUBNORMAL;
        assert_family_right(_i, MM_ROUTINE_posv, families[_i].order - form, 35, form, system);
        assert_family_right(_i, MM_ROUTINE_trtrs, families[_i].order, 2, form, system);
        assert_family_right(_i, MM_ROUTINE_getrs, families[_i].order, 37, form, SYSTEM_ORDINARY);
        assert_family_right(_i, MM_ROUTINE_getrf, 601 - form, 16 - form % 3, form, system);
    }
}

TEST_EACH(sums_and_norms_are_right, COUNT(families))
{
    for (int form = 0; form < 35; form++) {
        assert_family_right(_i, MM_ROUTINE_geam, 70 - form, 33, form, SYSTEM_ORDINARY);
        assert_family_right(_i, MM_ROUTINE_norm, 3L * form, 101, form, SYSTEM_ORDINARY);
    }
}

TEST_EACH(work_groups_share_a_panel_or_leave_it_to_one, 2)
{
    mm_type type = _i ? MM_C128 : MM_F32;
    for (int form = 0; form < 5; form++)
        assert_right_on(
            test_handle(),
            (routine_spec){MM_ROUTINE_getrf, type, {form % 2 ? 40 : 500, 32 - form}, form, form},
            LEAVES_SHARED);
    char why[MM_TEXT_SIZE];
    ck_assert_msg(crowded_panel_agrees(type, test_handle(), why), "%s", why);
}

TEST_EACH(a_product_keeps_to_either_triangle, 2)
{
    /* These forms are column-major and not transposed, with each beta. */
    for (int form = 0; form < 5 * 12; form += 12)
        for (int upper = 0; upper < 2; upper++)
            assert_right_on(test_handle(),
                            (routine_spec){_i ? MM_ROUTINE_herk : MM_ROUTINE_syr2k,
                                           _i ? MM_C64 : MM_F64,
                                           {0, 353 - form, 21},
                                           .form = form + 2 * upper},
                            LEAVES_USUAL);
}

/* With blocks of 4 by 8, 139 rows are three bands, and 1101 need taller ones. */
TEST_EACH(every_band_of_a_triangle_is_computed_once, 4)
{
    clmm_handle handle = test_handle();
    routine_sample s;
    make_sample(
        &s, (routine_spec){
                MM_ROUTINE_gemmt, MM_F32, {0, _i / 2 ? 1101 : 139, 2}, .form = 24 + 2 * (_i % 2)});
    const mm_problem *p = &s.problem;
    mm_problem product = mm_problem_of(p->out, p->alpha, p->lhs, p->rhs, p->beta);
    mm_choices forced = {0};
    mm_blueprint blueprint;
    char why[MM_TEXT_SIZE];
    ck_assert(mm_choices_parse(
        &forced, "tile=unit global=simple size=1x4 tiles=1x1 partitions=4x2 width=1 swap=no", why));
    assert_ok(mm_choose(&blueprint, &product, handle->runtime, 0, &forced));
    mm_call call = {.queue = handle->queue, .workspace = handle->workspace};
    mm_memory *memories = &call.memories[MM_IN_OPERAND];
    for (mm_operand i = 0; i < MM_MATRICES; i++)
        memories[i].buffer = upload(handle, s.before[i], s.bytes[i]);
    assert_ok(mm_launch(handle->runtime->programs, &blueprint, &call));
    download(handle, s.after[MM_C], call.out.buffer, s.bytes[MM_C]);
    for (mm_operand i = 0; i < MM_MATRICES; i++)
        clReleaseMemObject(memories[i].buffer);
    assert_right(&s);
}

TEST(work_groups_share_the_rows_below_a_triangle)
{
    for (system_kind system = 0; system < SYSTEM_END; system++)
        assert_right_on(test_handle(), (routine_spec){MM_ROUTINE_potrf, MM_F64, {203}, 0, system},
                        LEAVES_PARALLEL);
}

TEST(a_long_k_is_split_within_the_triangle)
{
    assert_right_on(test_handle(),
                    (routine_spec){MM_ROUTINE_syrk, MM_F64, {0, 35, 9001}, .form = 2},
                    LEAVES_USUAL);
}

TEST(routines_that_recurse_are_right)
{
    static const int routines[] = {MM_ROUTINE_symm, MM_ROUTINE_trmm, MM_ROUTINE_posv,
                                   MM_ROUTINE_gesv};
    for (int i = 0; i < COUNT(routines); i++)
        assert_right_on(test_handle(), (routine_spec){routines[i], MM_F64, {203, 71}, .form = 0},
                        LEAVES_USUAL);
}
