/* From a public call to its result, its log and clmm devices, on units that may be faulty. */
#include "lib/api/handle.h"
#include "lib/blueprint/mma.h"
#include "tests/selftest/pretend.h"
#include "tests/support/call.h"
#include "tests/support/capture.h"
#include "tests/support/folder.h"
#include "tests/support/structs.h"
#include "tests/support/test.h"
#include "tools/commands.h"
#include <string.h>

#define INSTRUCTION "nvidia_m16n8k16_f16"
#define BUILD "clmm: build "
#define PASSED "clmm: self-test passed on "
#define FALLING_BACK "clmm: falling back from "
#define WRONG "the self-test failed: a product is wrong at row "
#define UNBUILT "the self-test failed: building f16 to "

#define assert_has(text, words) \
    ck_assert_msg(strstr(text, words), "no \"%s\" in:\n%.1500s", words, text)

/* A thin product has the program that PoCL compiles soonest. */
enum { FEW_ROWS = 8 };

static mm_device with_one_instruction(void)
{
    mm_device device = pretended_device("sm_80");
    device.withdrawn = ~(UINT64_C(1) << MM_MMA_NVIDIA_F16);
    return device;
}

static clmm_handle ampere(units_state state)
{
    mm_device device = with_one_instruction();
    return pretend(&device, state);
}

typedef struct {
    pthread_t thread;
    clmm_handle handle;
    gemm_call call;
    sample s;
    sample_buffers buffers;
    clmm_status status;
} caller;

static void *call(void *argument)
{
    caller *c = argument;
    c->status = call_enqueue(c->handle, &c->call, c->buffers);
    return NULL;
}

/* Makes the same call from each of `count` threads at once, and asserts that all are right. */
static const char *log_of_calls(clmm_handle handle, int count, int rows)
{
    caller callers[4];
    for (caller *c = callers; c < callers + count; c++) {
        *c = (caller){.handle = handle, .call = packed_call(MM_F16, rows, 64, 64)};
        c->s = call_sample(&c->call, FILL_WHOLE);
        c->buffers = sample_upload(handle, &c->s);
    }
    int started = 1;
    clmm_set_log(1);
    capture_begin();
    while (started < count &&
           pthread_create(&callers[started].thread, NULL, call, &callers[started]) == 0)
        started++;
    call(callers);
    for (int i = 1; i < started; i++)
        pthread_join(callers[i].thread, NULL);
    clmm_set_log(0);
    const char *log = capture_end();
    ck_assert_int_eq(started, count);
    for (caller *c = callers; c < callers + count; c++) {
        ck_assert_msg(c->status == CLMM_SUCCESS, "%s", log);
        sample_collect(handle, &c->s, c->buffers);
        assert_sample(&c->s);
        sample_destroy(&c->s);
    }
    return log;
}

static const char *output_of_clmm_devices(void)
{
    char name[] = "devices", *arguments[] = {name, NULL};
    capture_begin();
    int exit_status = command_devices(1, arguments);
    const char *output = capture_end();
    ck_assert_int_eq(exit_status, 0);
    return output;
}

TEST(sound_units_are_proved_by_the_program_that_runs_and_only_once)
{
    test_path folder = folder_create();
    assert_ok(clmm_set_cache_dir(folder.path));
    for (int is_cold = 1; is_cold >= 0; is_cold--) {
        clmm_handle handle = ampere(UNITS_SOUND);
        const char *log = log_of_calls(handle, 4, FEW_ROWS);
        ck_assert_int_eq(count_lines_starting(log, BUILD), is_cold);
        ck_assert_int_eq(count_lines_starting(log, PASSED), is_cold);
        ck_assert_int_eq(count_lines_starting(log, FALLING_BACK), 0);
        assert_has(log, "batch 1 on NVIDIA A100: f16 to f16, accelerated " INSTRUCTION ",");
        clmm_destroy(handle);
    }
    assert_ok(clmm_set_cache_dir(NULL));
    folder_remove(&folder);

    const char *output = output_of_clmm_devices();
    assert_has(output, "self-tests of matrix instructions: 1 passed, 0 failed\n");
    assert_has(output, "f16   accelerated " INSTRUCTION "\n");
}

static const struct {
    units_state state;
    const char *why;
    clmm_status if_forced;
} faults[] = {{UNITS_WRONG_A, WRONG, CLMM_UNSUPPORTED},
              {UNITS_UNKNOWN_TO_COMPILER, UNBUILT, CLMM_BUILD_FAILED}};

TEST_EACH(faulty_units_give_way_to_the_unit_tile_and_clmm_says_why, COUNT(faults))
{
    clmm_handle handle = ampere(faults[_i].state);
    ck_assert_int_eq(clmm_create(NULL), CLMM_BAD_ARGUMENT);
    const char *log = log_of_calls(handle, 4, FEW_ROWS);
    ck_assert(last_error_has("handle is NULL"));
    ck_assert_int_eq(count_lines_starting(log, BUILD), 2);
    ck_assert_int_eq(count_lines_starting(log, FALLING_BACK), 1);
    assert_has(log, FALLING_BACK INSTRUCTION " on NVIDIA A100: ");
    assert_has(log, faults[_i].why);
    assert_has(log, "batch 1 on NVIDIA A100: f16 to f16, unit ");
    ck_assert_int_eq(count_lines_starting(log_of_calls(handle, 1, FEW_ROWS), "clmm: "), 1);

    /* Whoever insists on the instruction is told the same. */
    mm_problem problem = packed_problem(MM_F16, FEW_ROWS, 64, 64);
    structs s;
    clmm_plan plan;
    state(&s, &problem, (sample_buffers){0});
    s.product.variants = "mma=" INSTRUCTION;
    assert_fails(clmm_plan_create(handle, &s.product, &plan), faults[_i].if_forced, faults[_i].why);
    clmm_destroy(handle);

    const char *output = output_of_clmm_devices();
    assert_has(output, "self-tests of matrix instructions: 0 passed, 1 failed\n");
    assert_has(output, "   " INSTRUCTION " is not used: ");
    assert_has(output, faults[_i].why);
    assert_has(output, "f16   unit ");
}

static void assert_found_wrong(units_state state)
{
    clmm_handle handle = ampere(state);
    mm_verdicts *verdicts = handle->runtime->verdicts;
    assert_ok(mm_verdicts_settle(verdicts, MM_MMA_NVIDIA_F16));
    const char *why = mm_verdicts_objection(verdicts, MM_MMA_NVIDIA_F16);
    ck_assert(why && strstr(why, WRONG));
    clmm_destroy(handle);
}

TEST(a_wrong_layout_of_b_or_c_fails_too)
{
    assert_found_wrong(UNITS_WRONG_B);
    assert_found_wrong(UNITS_WRONG_C);
}

TEST(only_rdnas_floats_may_miss_a_whole_sum_by_a_last_place)
{
    assert_found_wrong(UNITS_INEXACT);
    mm_device device = pretended_device("gfx1100");
    for (int is_sound = 0; is_sound < 2; is_sound++) {
        clmm_handle handle = pretend(&device, is_sound ? UNITS_INEXACT : UNITS_WRONG_C);
        assert_ok(mm_verdicts_settle(handle->runtime->verdicts, MM_MMA_GFX11_F16));
        const char *why = mm_verdicts_objection(handle->runtime->verdicts, MM_MMA_GFX11_F16);
        ck_assert_msg(is_sound ? !why : why && strstr(why, WRONG), "%s", why ? why : "it passed");
        clmm_destroy(handle);
    }
}

TEST(a_failure_never_becomes_a_pass_on_disk)
{
    test_path folder = folder_create();
    assert_ok(clmm_set_cache_dir(folder.path));
    assert_found_wrong(UNITS_WRONG_A);
    assert_found_wrong(UNITS_WRONG_A);
    assert_ok(clmm_set_cache_dir(NULL));
    folder_remove(&folder);
}

TEST(hopper_without_sm90a_takes_mma_sync)
{
    mm_device device = pretended_device("sm_90");
    clmm_handle handle = pretend(&device, UNITS_SOUND);
    const char *log = log_of_calls(handle, 1, 128);
    ck_assert_int_eq(count_lines_starting(log, FALLING_BACK), 1);
    assert_has(log, FALLING_BACK "sm_90a on ");
    assert_has(log, "batch 1 on NVIDIA H100: f16 to f16, accelerated " INSTRUCTION ",");
    clmm_destroy(handle);
}

TEST(clmm_devices_is_brief_when_everything_fails)
{
    mm_device device = pretended_device("sm_90");
    device.withdrawn = ~(UINT64_C(1) << MM_MMA_NVIDIA_F16);
    clmm_destroy(pretend(&device, UNITS_UNKNOWN_TO_COMPILER));
    const char *output = output_of_clmm_devices();
    assert_has(output, "0 passed, 6 failed\n   sm_90a is not used: ");
    assert_has(output, "says why): wgmma_e4m3, wgmma_e5m2, wgmma_tf32\n");
    ck_assert(!strstr(output, "\n   f16   warp_group") && !strstr(output, "   accelerated"));
}
