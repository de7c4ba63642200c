/* A runtime whose description claims sm_90a, on a device that cannot have it. */
#include "lib/api/choose.h"
#include "lib/api/handle.h"
#include "lib/program/disk.h"
#include "lib/program/obtain.h"
#include "lib/selftest/proof.h"
#include "tests/support/call.h"
#include "tests/support/capture.h"
#include "tests/support/folder.h"
#include "tests/support/test.h"
#include <stdlib.h>
#include <string.h>

#define FALLING_BACK "clmm: falling back from sm_90a on "

static bool is_hopper(void)
{
    return test_handle()->runtime->device.has_sm90a;
}

static clmm_handle pretender(void)
{
    clmm_handle handle = another_handle(NULL, 0);
    handle->runtime->device = *mm_target_named("sm_90");
    return handle;
}

typedef struct {
    pthread_t thread;
    const mm_runtime *runtime;
    mm_problem problem;
    mm_choices forced;
    mm_blueprint blueprint;
    clmm_status status;
} chooser;

static chooser chooser_on(clmm_handle handle)
{
    chooser c = {.runtime = handle->runtime, .problem = packed_problem(MM_F16, 4096, 4096, 4096)};
    c.problem.lhs.buffer_alignment = c.problem.rhs.buffer_alignment = 128;
    c.problem.out.buffer_alignment = 128;
    return c;
}

static void *choose(void *argument)
{
    chooser *c = argument;
    c->status = mm_choose(&c->blueprint, &c->problem, c->runtime, 0, &c->forced);
    return NULL;
}

static const char *log_of_choosing(chooser *choosers, int count)
{
    int started = 1;
    clmm_set_log(1);
    capture_begin();
    while (started < count &&
           pthread_create(&choosers[started].thread, NULL, choose, &choosers[started]) == 0)
        started++;
    choose(choosers);
    for (int i = 1; i < started; i++)
        pthread_join(choosers[i].thread, NULL);
    clmm_set_log(0);
    const char *log = capture_end();
    ck_assert_int_eq(started, count);
    return log;
}

static void assert_fell_back(const chooser *c)
{
    ck_assert_int_eq(c->status, CLMM_SUCCESS);
    ck_assert(!mm_recipe_needs_sm90a(&c->blueprint.recipe));
    ck_assert_int_eq(c->blueprint.recipe.mma, MM_MMA_NVIDIA_F16);
}

TEST(threads_share_one_failed_self_test_and_all_get_mma_sync)
{
    if (is_hopper())
        return;
    clmm_handle handle = pretender();
    chooser choosers[6];
    for (int i = 0; i < COUNT(choosers); i++)
        choosers[i] = chooser_on(handle);
    ck_assert_int_eq(clmm_create(NULL), CLMM_BAD_ARGUMENT);
    const char *log = log_of_choosing(choosers, COUNT(choosers));
    ck_assert(last_error_has("handle is NULL"));
    ck_assert_int_eq(count_lines_starting(log, "clmm: build "), 1);
    ck_assert_int_eq(count_lines_starting(log, FALLING_BACK), 1);
    ck_assert_ptr_nonnull(strstr(log, "the self-test failed: "));

    chooser later = chooser_on(handle);
    ck_assert_str_eq(log_of_choosing(&later, 1), "");
    assert_fell_back(&later);
    for (const chooser *c = choosers; c < choosers + COUNT(choosers); c++) {
        ck_assert_int_eq(c->status, CLMM_SUCCESS);
        ck_assert_mem_eq(&c->blueprint.choices, &later.blueprint.choices, sizeof(mm_choices));
    }

    later.forced.global = MM_GLOBAL_PRODUCER;
    choose(&later);
    assert_fails(later.status, CLMM_UNSUPPORTED, "needs the instructions of sm_90a");
    clmm_destroy(handle);
}

TEST(a_blueprint_that_needs_no_feature_starts_no_test)
{
    clmm_handle handle = pretender();
    chooser c = chooser_on(handle);
    c.forced.tile = MM_TILE_UNIT;
    ck_assert_str_eq(log_of_choosing(&c, 1), "");
    assert_ok(c.status);
    clmm_destroy(handle);
}

/* Leaves a pass in the disk cache just long enough for the runtime to find it. */
static void forge_pass(const mm_runtime *runtime)
{
    mm_blueprint proof;
    assert_ok(mm_proof_blueprint(&proof, &mm_features[MM_FEATURE_SM90A], &runtime->device));
    test_path folder = folder_create();
    char *key = mm_program_key(MM_PROOF_KIND, &runtime->device, &proof.recipe);
    assert_ok(clmm_set_cache_dir(folder.path));
    mm_disk_write(key, (mm_bytes){0});
    assert_ok(mm_verdicts_settle(runtime->verdicts, MM_FEATURE_SM90A));
    assert_ok(clmm_set_cache_dir(NULL));
    ck_assert_ptr_null(mm_verdicts_objection(runtime->verdicts, MM_FEATURE_SM90A));
    free(key);
    folder_remove(&folder);
}

TEST(a_later_program_that_fails_withdraws_the_feature_unless_it_was_forced)
{
    if (is_hopper())
        return;
    clmm_handle handle = pretender();
    forge_pass(handle->runtime);
    chooser c = chooser_on(handle);
    c.forced.global = MM_GLOBAL_PRODUCER;
    ck_assert_int_eq(count_lines_starting(log_of_choosing(&c, 1), FALLING_BACK), 0);
    ck_assert_int_eq(c.status, CLMM_BUILD_FAILED);

    c = chooser_on(handle);
    const char *log = log_of_choosing(&c, 1);
    ck_assert_int_eq(count_lines_starting(log, FALLING_BACK), 1);
    ck_assert_ptr_null(strstr(log, "self-test"));
    assert_fell_back(&c);
    clmm_destroy(handle);
}

/* With none of NVIDIA's instructions, the fallback is one that runs here. */
TEST(the_call_that_meets_the_failure_is_still_right)
{
    if (is_hopper())
        return;
    clmm_handle handle = pretender();
    handle->runtime->device.vendor = MM_VENDOR_OTHER;
    handle->runtime->device.compute_units = 1;
    gemm_call call = packed_call(MM_F16, 256, 256, 128);
    call_verify(handle, &call, FILL_WHOLE);
    ck_assert_ptr_nonnull(mm_verdicts_objection(handle->runtime->verdicts, MM_FEATURE_SM90A));
    clmm_destroy(handle);
}
