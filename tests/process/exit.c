/* A process that exits while PoCL compiles on a thread of its own may crash. Whether it does is a
 * race, so this looks for the cause: what PoCL adds to its cache after a call has returned. */
#include "tests/support/call.h"
#include "tests/support/folder.h"
#include "tests/support/test.h"
#include <stdlib.h>

/* The call's work is held back until the first count is taken. */
static int kernels_compiled_late(gemm_call call, const test_path *cache)
{
    cl_event gate = clCreateUserEvent(context_of(test_handle()), NULL);
    call.wait_count = 1;
    call.wait_list = &gate;
    sample s = call_sample(&call, FILL_WHOLE);
    sample_buffers buffers = sample_upload(test_handle(), &s);
    assert_ok(call_enqueue(test_handle(), &call, buffers));
    int before = folder_count(cache, ".so", NULL);

    assert_cl(clSetUserEventStatus(gate, CL_COMPLETE));
    sample_collect(test_handle(), &s, buffers);
    assert_sample(&s);
    sample_destroy(&s);
    assert_cl(clReleaseEvent(gate));
    return folder_count(cache, ".so", NULL) - before;
}

TEST(a_call_leaves_the_driver_nothing_to_compile)
{
    test_path cache = folder_create();
    setenv("POCL_CACHE_DIR", cache.path, 1);

    gemm_call call = packed_call(MM_F32, 2, 2, 2);
    int late_for_narrow_grid = kernels_compiled_late(call, &cache);
    call.batch = 70000;
    call_pack(&call);
    int late_for_wide_grid = kernels_compiled_late(call, &cache);

    folder_remove(&cache);
    ck_assert_int_eq(late_for_narrow_grid, 0);
    ck_assert_int_eq(late_for_wide_grid, 0);
}
