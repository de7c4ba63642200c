#include "tests/host/rig.h"
#include "tests/support/test.h"
#include <stdlib.h>
#include <string.h>

typedef struct {
    int64_t rows, cols, host_ld, offset, ld;
} block;

/* How many words differ from -1 between the block's elements, or from their host index in it. */
static int64_t faults_in(const int32_t *words, int64_t length, const block *b, int64_t offset,
                         int64_t ld)
{
    int64_t faults = 0;
    for (int64_t i = 0; i < length; i++) {
        int64_t row = (i - offset) % ld, col = (i - offset) / ld;
        faults += words[i] != (i >= offset && row < b->rows ? row + col * b->host_ld : -1);
    }
    return faults;
}

static void send_and_fetch(clmm_handle handle, const block *b)
{
    int64_t on_host = (b->cols - 1) * b->host_ld + b->rows;
    int64_t on_device = b->offset + (b->cols - 1) * b->ld + b->rows;
    int32_t *array = malloc((size_t)on_host * 4), *whole = malloc((size_t)on_device * 4);
    for (int64_t i = 0; i < on_host; i++)
        array[i] = (int32_t)i;
    cl_mem buffer;
    assert_ok(clmm_allocate(handle, (size_t)on_device * 4, &buffer));
    assert_cl(clEnqueueFillBuffer(clmm_get_queue(handle), buffer, &(int32_t){-1}, 4, 0,
                                  (size_t)on_device * 4, 0, NULL, NULL));
    assert_ok(clmm_upload(handle, CLMM_I32, b->rows, b->cols, array, b->host_ld, buffer, b->offset,
                          b->ld));
    download(handle, whole, buffer, (size_t)on_device * 4);
    ck_assert_int_eq(faults_in(whole, on_device, b, b->offset, b->ld), 0);

    memset(array, 0xFF, (size_t)on_host * 4);
    assert_ok(clmm_download(handle, CLMM_I32, b->rows, b->cols, buffer, b->offset, b->ld, array,
                            b->host_ld));
    ck_assert_int_eq(faults_in(array, on_host, b, 0, b->host_ld), 0);
    assert_ok(clmm_free(buffer));
    free(array);
    free(whole);
}

TEST_EACH(blocks_go_there_and_back_and_nothing_between_them, ROUTE_REF)
{
    static const block blocks[] = {{1, 1, 1, 0, 1},         {5, 7, 5, 0, 5},
                                   {10, 5, 12, 8, 11},      {1, 30, 1, 0, 31},
                                   {500, 600, 503, 9, 501}, {150000, 2, 150001, 1, 150002}};
    clmm_handle handle = handle_for(_i);
    for (int i = 0; i < COUNT(blocks); i++)
        send_and_fetch(handle, &blocks[i]);
    assert_ok(clmm_finish(handle));
    clmm_destroy(handle);
}

TEST(bad_transfers_and_allocations_are_named)
{
    clmm_handle handle = test_handle();
    float array[16] = {0};
    cl_mem buffer, other;
    void *pinned;
    assert_ok(clmm_allocate(handle, sizeof array, &buffer));
#define REFUSES(words, ...) assert_fails(clmm_upload(handle, __VA_ARGS__), CLMM_BAD_ARGUMENT, words)
    REFUSES("type is 12", CLMM_E2M1, 4, 4, array, 4, buffer, 0, 4);
    REFUSES("rows is -4", CLMM_F32, -4, 4, array, 4, buffer, 0, 4);
    REFUSES("host_ld is 3, but the block has 4 rows", CLMM_F32, 4, 4, array, 3, buffer, 0, 4);
    REFUSES("overflows", CLMM_F32, 4, 4, array, 4, buffer, 0, INT64_MAX);
    REFUSES("host is NULL", CLMM_F32, 4, 4, NULL, 4, buffer, 0, 4);
    REFUSES("buffer is NULL", CLMM_F32, 4, 4, array, 4, NULL, 0, 4);
    REFUSES("needs 16 from offset 1", CLMM_F32, 4, 4, array, 4, buffer, 1, 4);
    assert_ok(clmm_upload(handle, CLMM_F32, 0, 4, NULL, 0, NULL, 0, 0));
    assert_ok(clmm_free(buffer));
    assert_ok(clmm_free(NULL));

    assert_fails(clmm_allocate(handle, SIZE_MAX, &other), CLMM_OUT_OF_MEMORY, "at most");
    assert_fails(clmm_allocate(handle, 8, NULL), CLMM_BAD_ARGUMENT, "buffer is NULL");
    assert_ok(clmm_allocate_pinned(handle, 0, &pinned));
    assert_ok(clmm_free_pinned(pinned));
    assert_fails(clmm_free_pinned(array), CLMM_BAD_ARGUMENT, "clmm_allocate_pinned");
}
