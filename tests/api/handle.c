#include "tests/support/opencl.h"
#include "tests/support/test.h"
#include <stdio.h>

TEST(the_library_has_the_headers_version)
{
    ck_assert_int_eq(clmm_version(), CLMM_VERSION);
}

TEST(each_listed_device_can_be_chosen_by_its_index)
{
    cl_device_id devices[64];
    cl_uint count, counted_alone;
    assert_ok(clmm_list_devices(0, NULL, &counted_alone));
    assert_ok(clmm_list_devices(COUNT(devices), devices, &count));
    ck_assert_uint_eq(count, counted_alone);
    ck_assert_uint_gt(count, 0);
    for (cl_uint i = 0; i < count; i++) {
        char index[16];
        clmm_handle handle;
        snprintf(index, sizeof index, "%u", i);
        assert_ok(clmm_create_on(index, &handle));
        ck_assert_ptr_eq(device_of(handle), devices[i]);
        clmm_destroy(handle);
    }
}

TEST(a_failed_creation_stores_null)
{
    clmm_handle handle = test_handle();
    assert_fails(clmm_create_on("no such device", &handle), CLMM_NO_DEVICE, "devices: 0: ");
    ck_assert_ptr_null(handle);
    ck_assert_ptr_null(clmm_get_queue(handle));
    clmm_destroy(handle);
}

TEST(null_arguments_are_named)
{
    clmm_handle handle;
    cl_uint count;
    assert_fails(clmm_create(NULL), CLMM_BAD_ARGUMENT, "handle is NULL");
    assert_fails(clmm_create_from_queue(NULL, &handle), CLMM_BAD_ARGUMENT, "queue is NULL");
    assert_fails(clmm_list_devices(0, NULL, NULL), CLMM_BAD_ARGUMENT, "count is NULL");
    assert_fails(clmm_list_devices(1, NULL, &count), CLMM_BAD_ARGUMENT, "devices is NULL");
}

TEST(a_handle_lends_the_queue_that_it_was_given)
{
    clmm_handle handle;
    assert_ok(clmm_create_from_queue(clmm_get_queue(test_handle()), &handle));
    ck_assert_ptr_eq(clmm_get_queue(handle), clmm_get_queue(test_handle()));
    clmm_destroy(handle);
    assert_cl(clFinish(clmm_get_queue(test_handle())));
}
