#include "lib/selftest/proof.h"
#include "lib/api/handle.h"
#include "lib/program/build.h"
#include "lib/program/cache.h"
#include "lib/program/source.h"
#include "tests/support/capture.h"
#include "tests/support/folder.h"
#include "tests/support/opencl.h"
#include "tests/support/test.h"
#include <stdlib.h>
#include <string.h>

/* Stands in for a feature, on any device. */
static const mm_feature portable = {
    .name = "plain arithmetic",
    .input = MM_F16,
    .choices = "tile=unit partitions=2x2 global=simple loader=registers layout=padded"};

static mm_site test_site(void)
{
    const mm_runtime *runtime = test_handle()->runtime;
    return (mm_site){runtime->context, runtime->device_id, &runtime->device};
}

TEST(the_proof_of_sm90a_uses_maps_wgmma_and_setmaxnreg)
{
    mm_blueprint blueprint;
    const mm_feature *feature = &mm_features[MM_FEATURE_SM90A];
    assert_ok(mm_proof_blueprint(&blueprint, feature, mm_target_named("sm_90")));
    const mm_recipe *recipe = &blueprint.recipe;
    ck_assert(feature->is_needed_by(recipe) && mm_recipe_has_maps(recipe));
    ck_assert_int_eq(recipe->tile, MM_TILE_WARP_GROUP);
    ck_assert_int_gt(mm_recipe_consumer_registers(recipe), 0);
    ck_assert_int_gt(blueprint.problem.k, recipe->slabs * recipe->depth);
    ck_assert(!blueprint.aligns[MM_LHS] && !blueprint.aligns[MM_RHS] && blueprint.splits == 1);
}

/* Choosing again would otherwise never end. */
TEST_EACH(a_withdrawn_feature_is_refused, MM_FEATURE_END)
{
    const mm_feature *feature = &mm_features[_i];
    int claimants = 0;
    for (const mm_target *target = mm_targets; target->name; target++) {
        mm_device device = target->device;
        mm_blueprint blueprint;
        if (!feature->is_claimed_by(&device))
            continue;
        claimants++;
        assert_ok(mm_proof_blueprint(&blueprint, feature, &device));
        feature->withdraw(&device);
        ck_assert(!feature->is_claimed_by(&device));
        assert_fails(mm_proof_blueprint(&blueprint, feature, &device), CLMM_UNSUPPORTED, "refused");
    }
    ck_assert_int_gt(claimants, 0);
}

static const char *log_of_proof(clmm_status *status, mm_programs *programs)
{
    mm_site site = test_site();
    clmm_set_log(1);
    capture_begin();
    *status = mm_prove(&portable, &site, programs);
    clmm_set_log(0);
    return capture_end();
}

/* Puts a kernel that writes nothing in the place of the proof's own. */
static void sabotage(mm_programs *programs)
{
    mm_site site = test_site();
    mm_blueprint blueprint;
    mm_program *program;
    assert_ok(mm_proof_blueprint(&blueprint, &portable, site.device));
    assert_ok(mm_program_get(programs, &blueprint.recipe, &program));
    char *source = mm_source(&blueprint.recipe), *call = strstr(source, "global_run(&args");
    ck_assert_ptr_nonnull(call);
    call[0] = call[1] = '/';
    assert_ok(mm_program_build(program, &site, source, "an idle kernel"));
    free(source);
}

TEST(a_wrong_result_fails_and_only_a_pass_is_kept_on_disk)
{
    mm_site site = test_site();
    mm_programs *sound = mm_programs_create(site), *broken = mm_programs_create(site);
    mm_programs *unused = mm_programs_create(site);
    sabotage(broken);
    assert_ok(mm_prove(&portable, &site, sound));

    test_path folder = folder_create();
    assert_ok(clmm_set_cache_dir(folder.path));
    assert_fails(mm_prove(&portable, &site, broken), CLMM_UNSUPPORTED, "wrong at row 0, column 0");
    ck_assert_int_eq(folder_count(&folder, "", NULL), 0);

    clmm_status status;
    ck_assert_ptr_nonnull(strstr(log_of_proof(&status, sound), "plain arithmetic passed"));
    assert_ok(status);
    /* From here on nothing is built, and nothing runs. */
    ck_assert_str_eq(log_of_proof(&status, unused), "");
    assert_ok(status);
    assert_ok(mm_prove(&portable, &site, broken));

    assert_ok(clmm_set_cache_dir(NULL));
    folder_remove(&folder);
    mm_programs_destroy(sound);
    mm_programs_destroy(broken);
    mm_programs_destroy(unused);
}
