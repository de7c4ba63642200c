/* The steps of large routines on Hopper, which are emitted and not run. */
#include "lib/problem/check.h"
#include "lib/schedule/tape.h"
#include "tests/routines/support.h"

#include <string.h>

static mm_blueprint job_of(int routine, int64_t n)
{
    const mm_device *device = mm_target_named("sm_90");
    const double one[] = {1, 0};
    mm_routine_call call = {&mm_routines[routine],
                            MM_C128,
                            CLMM_COL_MAJOR,
                            {n, n, n},
                            {one, one},
                            .lds = {n, n, n},
                            .transposes = {CLMM_NO_TRANS, CLMM_NO_TRANS},
                            CLMM_LOWER,
                            CLMM_LEFT,
                            CLMM_NON_UNIT};
    mm_problem problem;
    assert_ok(mm_problem_from_call(&problem, &call, (int64_t[MM_OPERANDS]){0}));
    mm_problem_bind_ideal(&problem, device);
    problem.ozaki = MM_OZAKI_AUTO;
    mm_blueprint job;
    char why[MM_TEXT_SIZE];
    ck_assert(mm_blueprint_choose(&job, &problem, device, NULL, why));
    return job;
}

typedef struct {
    int steps, products, rounds, raised_rounds, triangles_of_residues;
    int64_t groups, peak;
} tally;

static clmm_status count(void *state, const mm_step *step)
{
    tally *t = state;
    t->steps++;
    t->groups += step->groups;
    t->products += step->recipe.step == MM_STEP_PRODUCT;
    t->triangles_of_residues += step->recipe.extras.reduces && step->recipe.triangle;
    if (step->recipe.step == MM_STEP_OZAKI_SURVEY) {
        ozaki_t own;
        memcpy(&own, step->own, sizeof own);
        t->rounds++;
        t->raised_rounds += own.least_level > 0;
    }
    return CLMM_SUCCESS;
}

static int builds;

static clmm_status build_and_count(mm_builder *b, const mm_blueprint *job)
{
    builds++;
    return mm_build(b, job);
}

static tally emitted(const mm_blueprint *job, int64_t room, mm_tape **tape)
{
    tally t = {0};
    mm_builder b = {.sink = {&t, count, NULL},
                    .chooser = mm_chooser_for(mm_target_named("sm_90")),
                    .room = room};
    assert_ok(tape ? mm_tape_play(tape, &b, job, build_and_count) : mm_build(&b, job));
    t.peak = b.peak;
    return t;
}

/* At level 0, an LU's residual was four to seven times LAPACK's. */
TEST_EACH(large_routines_take_the_ozaki_scheme_and_eliminations_a_modulus_more, MM_ROUTINE_geam - 1)
{
    mm_blueprint job = job_of(_i + 1, 16000);
    tally t = emitted(&job, 0, NULL);
    ck_assert_int_gt(t.rounds, 0);
    bool eliminates = _i + 1 == MM_ROUTINE_trsm || _i + 1 >= MM_ROUTINE_potrf;
    ck_assert_int_eq(t.raised_rounds, eliminates ? t.rounds : 0);
}

TEST(the_residues_of_a_triangle_are_a_triangle)
{
    mm_blueprint job = job_of(MM_ROUTINE_syrk, 4000);
    ck_assert_int_eq(emitted(&job, 0, NULL).triangles_of_residues, 1);
}

TEST(a_short_rank_2k_update_is_one_product)
{
    mm_blueprint job = job_of(MM_ROUTINE_her2k, 500);
    ck_assert_int_eq(emitted(&job, 0, NULL).products, 1);
    job.problem.alpha.im = 1;
    ck_assert_int_eq(emitted(&job, 0, NULL).products, 2);
}

static void assert_plays(mm_tape **tape, const mm_blueprint *job, int64_t room, int wanted_builds)
{
    builds = 0;
    tally played = emitted(job, room, tape), direct = emitted(job, room, NULL);
    ck_assert_int_eq(builds, wanted_builds);
    ck_assert(played.steps == direct.steps && played.groups == direct.groups &&
              played.peak == direct.peak);
}

TEST(a_tape_serves_only_the_very_job_that_it_holds)
{
    mm_tape *tape = NULL;
    mm_blueprint job = job_of(MM_ROUTINE_getrf, 3000);
    assert_plays(&tape, &job, 0, 1);
    assert_plays(&tape, &job, 0, 0);
    assert_plays(&tape, &job, 1 << 28, 1);
    job.problem.lhs.offset++;
    assert_plays(&tape, &job, 1 << 28, 1);

    /* This one is too long to record, which is found out once. */
    job = job_of(MM_ROUTINE_getrf, 30000);
    assert_plays(&tape, &job, 0, 2);
    assert_plays(&tape, &job, 0, 1);
    mm_tape_free(tape);
}
