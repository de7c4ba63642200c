/* ref/ reports a blueprint that breaks a level's contract, and survives it. */
#include "ref/ref.h"
#include "tests/support/blueprints.h"
#include "tests/support/test.h"

static void skip_a_job(mm_blueprint *blueprint)
{
    blueprint->splits--;
}

static void outgrow_the_stage(mm_blueprint *blueprint)
{
    blueprint->block[MM_RHS]++;
}

static void shorten_the_buffer(mm_blueprint *blueprint)
{
    blueprint->problem.rhs.buffer_length = 1;
}

static void shorten_the_slab(mm_blueprint *blueprint)
{
    blueprint->recipe.inputs[MM_RHS].padding = -1;
}

/* A pack fills only the job's rows, which the second tile of a partition is beyond. */
static void read_beyond_the_pack(mm_blueprint *blueprint)
{
    blueprint->recipe.tiles[MM_RHS] = 2;
}

static void drop_the_strips(mm_blueprint *blueprint)
{
    blueprint->recipe.strips = 0;
}

static void name_no_order(mm_blueprint *blueprint)
{
    blueprint->recipe.order = 0;
}

#define SIMPLE "tile=unit global=simple layout=padded tiles=1x1 partitions=2x2 depth=8"

static const struct {
    const char *choices;
    void (*spoil)(mm_blueprint *);
    ref_status status;
} breaches[] = {
    {SIMPLE, skip_a_job, REF_OUTPUT_MISCOUNTED},
    {SIMPLE, outgrow_the_stage, REF_OUTPUT_MISCOUNTED},
    {SIMPLE, shorten_the_buffer, REF_OUTSIDE_TENSOR},
    {SIMPLE, shorten_the_slab, REF_OUTSIDE_SLAB},
    {SIMPLE, name_no_order, REF_NO_TWIN},
    {"global=sweep stage=output depth=8", skip_a_job, REF_OUTPUT_MISCOUNTED},
    {"global=sweep partitions=2x2 depth=8", read_beyond_the_pack, REF_SLOT_EMPTY},
    {"global=sweep stage=local partitions=2x2 depth=8", drop_the_strips, REF_OUTSIDE_SLAB},
};

TEST_EACH(a_spoiled_blueprint_gets_its_status, COUNT(breaches))
{
    rng r = rng_seeded((uint64_t)_i);
    mm_problem problem = packed_problem(MM_F32, 21, 19, 20);
    sample s = sample_create(&problem, FILL_WHOLE, &r);
    mm_blueprint blueprint = blueprint_from_text(&s.problem, small_device(), breaches[_i].choices);
    assert_ref_is_right(&blueprint, &s);
    breaches[_i].spoil(&blueprint);
    ck_assert_str_eq(ref_status_text(ref_product(&blueprint, s.lhs, s.rhs, s.out)),
                     ref_status_text(breaches[_i].status));
    sample_destroy(&s);
}
END_TEST

TEST(too_large_a_product_is_a_status)
{
    mm_problem problem = packed_problem(MM_F32, 8, 8, 8);
    mm_blueprint blueprint = blueprint_from_text(&problem, small_device(), "");
    blueprint.problem.m = blueprint.problem.n = INT64_C(1) << 31;
    ck_assert_int_eq(ref_product(&blueprint, NULL, NULL, NULL), REF_NO_MEMORY);
}
END_TEST
