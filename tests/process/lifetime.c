#include "tests/support/call.h"
#include "tests/support/test.h"
#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>
#include <unistd.h>

enum { HANG_SECONDS = 20 };

static clmm_plan square_plan(clmm_product *product)
{
    static const int64_t shape[] = {32, 32};
    static const clmm_tensor tensor = {
        .size = sizeof tensor, .type = CLMM_F32, .rank = 2, .shape = shape};
    clmm_plan plan;
    *product = (clmm_product){.size = sizeof *product, .a = &tensor, .b = &tensor, .c = &tensor};
    assert_ok(clmm_plan_create(test_handle(), product, &plan));
    return plan;
}

static bool refused_for_fork(clmm_status status)
{
    return status == CLMM_UNSUPPORTED && last_error_has("forked");
}

static bool host_calls_are_refused(clmm_handle handle, cl_mem buffer)
{
    float x[2] = {0};
    void *pinned;
    return refused_for_fork(clmm_sgemm_host(handle, CLMM_COL_MAJOR, CLMM_NO_TRANS, CLMM_NO_TRANS, 1,
                                            1, 1, 1, x, 1, x, 1, 0, x + 1, 1)) &&
           refused_for_fork(clmm_upload(handle, CLMM_F32, 1, 1, x, 1, buffer, 0, 1)) &&
           refused_for_fork(clmm_download(handle, CLMM_F32, 1, 1, buffer, 0, 1, x, 1)) &&
           refused_for_fork(clmm_allocate(handle, 1, &buffer)) &&
           refused_for_fork(clmm_allocate_pinned(handle, 1, &pinned)) &&
           refused_for_fork(clmm_set_scratch_limit(handle, 0)) &&
           refused_for_fork(clmm_set_memory_limit(handle, 0)) &&
           refused_for_fork(clmm_finish(handle));
}

static void assert_exits_well(pid_t child)
{
    int status;
    ck_assert_int_gt(child, 0);
    ck_assert_int_eq(waitpid(child, &status, 0), child);
    ck_assert_msg(WIFEXITED(status) && WEXITSTATUS(status) == 0, "the child ended with %#x",
                  status);
}

TEST(a_child_of_fork_gets_errors_and_the_parent_goes_on)
{
    clmm_product product;
    clmm_plan plan = square_plan(&product);
    gemm_call call = packed_call(MM_F32, 32, 32, 32);
    sample s = call_sample(&call, FILL_WHOLE);
    sample_buffers buffers = sample_upload(test_handle(), &s);

    pid_t child = fork();
    if (child == 0) {
        alarm(HANG_SECONDS);
        clmm_handle handle = test_handle(), other;
        clmm_plan other_plan;
        clmm_run run = {.size = sizeof run};
        cl_uint count;
        bool refused = refused_for_fork(call_enqueue(handle, &call, buffers)) &&
                       refused_for_fork(clmm_plan_run(handle, plan, &run)) &&
                       refused_for_fork(clmm_plan_create(handle, &product, &other_plan)) &&
                       refused_for_fork(clmm_create_from_queue(clmm_get_queue(handle), &other)) &&
                       refused_for_fork(clmm_list_devices(0, NULL, &count)) &&
                       host_calls_are_refused(handle, buffers.out);
        clmm_plan_destroy(plan);
        clmm_destroy(handle);
        _exit(refused && refused_for_fork(clmm_create(&other)) ? 0 : 1);
    }
    assert_exits_well(child);

    assert_ok(call_enqueue(test_handle(), &call, buffers));
    sample_collect(test_handle(), &s, buffers);
    assert_sample(&s);
    sample_destroy(&s);
    clmm_plan_destroy(plan);
}

static atomic_bool stop;

static void *churn_handles(void *unused)
{
    while (!stop) {
        clmm_handle handle;
        clmm_create(&handle);
        clmm_destroy(handle);
    }
    return unused;
}

TEST(a_child_never_waits_for_a_lock_that_a_thread_held_at_the_fork)
{
    clmm_handle handle = test_handle();
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, churn_handles, NULL), 0);
    for (int i = 0; i < 50; i++) {
        pid_t child = fork();
        if (child == 0) {
            alarm(HANG_SECONDS);
            clmm_destroy(handle);
            _exit(refused_for_fork(clmm_create(&handle)) ? 0 : 1);
        }
        assert_exits_well(child);
    }
    stop = true;
    ck_assert_int_eq(pthread_join(thread, NULL), 0);
}

static void *create_handle(void *handle)
{
    clmm_create(handle);
    return NULL;
}

TEST(threads_may_race_to_create_the_first_handle)
{
    clmm_handle handles[8];
    pthread_t threads[COUNT(handles)];
    for (int i = 0; i < COUNT(handles); i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, create_handle, &handles[i]), 0);
    for (int i = 0; i < COUNT(handles); i++)
        ck_assert_int_eq(pthread_join(threads[i], NULL), 0);
    for (int i = 0; i < COUNT(handles); i++) {
        ck_assert_ptr_nonnull(handles[i]);
        ck_assert_ptr_eq(context_of(handles[i]), context_of(handles[0]));
    }
    for (int i = 0; i < COUNT(handles); i++)
        clmm_destroy(handles[i]);
}

/* The process exits as this test returns, and Check fails it for a signal or a bad status. */
TEST(a_process_may_exit_with_everything_alive_and_work_in_flight)
{
    clmm_product product;
    static clmm_plan volatile alive; /* and so no leak */
    alive = square_plan(&product);
    ck_assert_ptr_nonnull(alive);
    gemm_call call = packed_call(MM_F32, 300, 300, 300);
    call_verify(test_handle(), &call, FILL_WHOLE);
    sample s = call_sample(&call, FILL_WHOLE);
    sample_buffers buffers = sample_upload(test_handle(), &s);
    for (int i = 0; i < 50; i++)
        assert_ok(call_enqueue(test_handle(), &call, buffers));
    assert_cl(clFlush(clmm_get_queue(test_handle())));
    sample_destroy(&s);
}

/* Otherwise a program that is set up and then forks its workers would have no device. */
TEST(settings_start_no_driver_so_a_child_may_still_create_a_handle)
{
    clmm_set_log(0);
    assert_ok(clmm_set_tuning("none"));
    assert_ok(clmm_set_cache_dir("none"));
    pid_t child = fork();
    if (child == 0) {
        clmm_handle handle;
        _exit(clmm_create(&handle) == CLMM_SUCCESS ? 0 : 1);
    }
    assert_exits_well(child);
}

/* PoCL 5 aborts if a kernel starts on its widest grid so far while it is running elsewhere. */
TEST(two_queues_may_run_one_kernel_on_growing_grids)
{
    enum { MOST_MEMBERS = 60 };
    setenv("POCL_MAX_PTHREAD_COUNT", "8", 1);
    clmm_handle handles[] = {test_handle(), another_handle(context_of(test_handle()), 0)};
    gemm_call call = packed_call(MM_F32, 70, 70, 700);
    call.batch = MOST_MEMBERS;
    call_pack(&call);
    sample samples[] = {call_sample(&call, FILL_WHOLE), call_sample(&call, FILL_WHOLE)};
    sample_buffers buffers[] = {sample_upload(handles[0], &samples[0]),
                                sample_upload(handles[1], &samples[1])};
    for (int members = 2; members <= MOST_MEMBERS; members++) {
        for (int i = 0; i < 2; i++) {
            call.batch = i == 0 && members < MOST_MEMBERS ? members - 1 : members;
            ck_assert_int_eq(call_enqueue(handles[i], &call, buffers[i]), CLMM_SUCCESS);
        }
        ck_assert(clmm_finish(handles[0]) == CLMM_SUCCESS &&
                  clmm_finish(handles[1]) == CLMM_SUCCESS);
    }
    for (int i = 0; i < 2; i++) {
        sample_collect(handles[i], &samples[i], buffers[i]);
        assert_sample(&samples[i]);
        sample_destroy(&samples[i]);
    }
    clmm_destroy(handles[1]);
}
END_TEST
