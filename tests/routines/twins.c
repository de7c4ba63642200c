/* Every routine's job in plain C, where all forms and types take no compiler. */
#include "lib/algorithm/routines/leaves.h"
#include "lib/problem/check.h"
#include "ref/ref.h"
#include "tests/routines/support.h"

#include <math.h>

/* Leaves of 8 rows make small matrices recurse. */
static void run_twins(const routine_sample *s, int64_t limit, mm_ozaki ozaki)
{
    mm_device device = *mm_target_named("avx2");
    device.workspace_limit = limit;
    mm_problem problem = s->problem;
    problem.ozaki = ozaki;
    mm_blueprint job;
    char why[MM_TEXT_SIZE];
    ck_assert_msg(mm_blueprint_choose(&job, &problem, &device, NULL, why), "%s", why);
    job.recipe.depth = 8;
    if (!mm_problem_is_idle(&problem))
        ck_assert_int_eq(mm_ref_routine(&job, (void *const *)s->after), REF_SUCCESS);
}

static void assert_twins_right(routine_spec spec, int64_t limit, mm_ozaki ozaki)
{
    routine_sample s;
    make_sample(&s, spec);
    run_twins(&s, limit, ozaki);
    assert_right(&s);
}

/* The Hermitian routines have no real types, and the others take them all in turn. */
static mm_type type_for(int routine, int nth)
{
    bool is_complex =
        routine == MM_ROUTINE_herk || routine == MM_ROUTINE_her2k || routine == MM_ROUTINE_hemm;
    return is_complex ? MM_C64 + nth % 2 : MM_F32 + nth % 4;
}

TEST_EACH(every_form_is_right, MM_ROUTINES - 1)
{
    rng r = rng_seeded((uint64_t)_i);
    for (int form = 0; form < 2 * ROUTINE_FORMS; form++) {
        routine_spec spec = {
            _i + 1,
            form < ROUTINE_FORMS ? MM_C128 : type_for(_i + 1, form / 2),
            {rng_between(&r, 1, 37), rng_between(&r, 1, 37), rng_between(&r, 1, 9)},
            .form = form};
        assert_twins_right(spec, 0, MM_OZAKI_OFF);
    }
}

TEST_EACH(any_size_may_be_0, MM_ROUTINES - 1)
{
    for (int form = 0; form < 21; form++)
        assert_twins_right(
            (routine_spec){_i + 1,
                           type_for(_i + 1, form),
                           {form % 3 == 0 ? 0 : 3, form % 3 == 1 ? 0 : 2, form % 3 == 2 ? 0 : 4},
                           .form = form},
            0, MM_OZAKI_OFF);
}

TEST_EACH(a_small_workspace_takes_panels, MM_ROUTINES - 1)
{
    for (int form = 0; form < 8; form++)
        assert_twins_right(
            (routine_spec){_i + 1, type_for(_i + 1, form), {41, 70, 5}, .form = 7 * form + 1},
            64 << 10, MM_OZAKI_OFF);
}

static const int solvers[] = {MM_ROUTINE_potrf, MM_ROUTINE_posv, MM_ROUTINE_getrf, MM_ROUTINE_gesv,
                              MM_ROUTINE_trtrs};

TEST_EACH(info_tells_of_a_flaw_and_b_then_stays, COUNT(solvers))
{
    for (int form = 0; form < 24; form++)
        for (system_kind system = SYSTEM_GRADED; system < SYSTEM_SUBNORMAL; system++)
            assert_twins_right(
                (routine_spec){solvers[_i], type_for(0, form / 2), {35, 29}, form, system}, 0,
                MM_OZAKI_OFF);
}

/* A triangle of two by two blocks has one that the scheme must leave out. */
TEST_EACH(the_ozaki_scheme_keeps_to_a_triangle, 6)
{
    bool is_complex = _i / 2 == 1, takes_panels = _i / 2 == 2;
    assert_twins_right((routine_spec){is_complex ? MM_ROUTINE_herk : MM_ROUTINE_syrk,
                                      is_complex ? MM_C64 : MM_F32,
                                      {0, 261, 3},
                                      .form = 2 + 2 * (_i % 2)},
                       takes_panels ? 1 << 19 : 0, MM_OZAKI_ALWAYS);
}

TEST_EACH(every_recorded_device_keeps_a_product_to_a_triangle, 4)
{
    static const char *const variants[] = {"", "splits=3", "batch=cyclic splits=1", "align=yes"};
    int form = 0;
    for (const mm_target *target = mm_targets; target->name; target++, form++) {
        routine_sample s;
        make_sample(&s, (routine_spec){MM_ROUTINE_gemmt,
                                       form % 2 ? MM_C64 : MM_F32,
                                       {0, 139, _i == 1 ? 150 : 9},
                                       .form = 7 * form + _i});
        const mm_problem *p = &s.problem;
        mm_problem product = mm_problem_of(p->out, p->alpha, p->lhs, p->rhs, p->beta);
        mm_choices forced = {0};
        mm_blueprint blueprint;
        char why[MM_TEXT_SIZE];
        ck_assert(mm_choices_parse(&forced, variants[_i], why));
        ck_assert_msg(mm_blueprint_choose(&blueprint, &product, &target->device, &forced, why),
                      "%s: %s", target->name, why);
        /* Where the kernel can, it goes in panels. */
        mm_blueprint halved = blueprint;
        if (mm_panels_fit_in(&halved, blueprint.workspace_bytes / 2, why))
            blueprint = halved;
        ck_assert_int_eq(mm_ref_product(&blueprint, s.after[MM_A], s.after[MM_B], s.after[MM_C]),
                         REF_SUCCESS);
        assert_right(&s);
    }
}

TEST_EACH(the_checker_sees_one_wrong_element, MM_ROUTINES - 1)
{
    routine_sample s;
    make_sample(&s, (routine_spec){_i + 1, MM_C128, {9, 9, 4}, .form = 0});
    run_twins(&s, 0, MM_OZAKI_OFF);
    char why[MM_TEXT_SIZE];
    ck_assert(routine_is_right(&s, why));
    ((double *)s.after[_i + 1 == MM_ROUTINE_norm ? MM_INFO : s.call.routine->output])[0] *=
        1 + 1e-9;
    ck_assert(!routine_is_right(&s, why));
    routine_sample_destroy(&s);
}
