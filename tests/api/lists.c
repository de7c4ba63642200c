/* What a listed run refuses, and how it treats queues and host memory. Its results are judged by
 * the scenarios of tools/check/plans. */
#include "lib/api/handle.h"
#include "tests/support/opencl.h"
#include "tests/support/test.h"
#include <stddef.h>
#include <string.h>

enum { SIDE = 23, LENGTH = 4 * SIDE * SIDE, ENTRIES = 3 };
enum { A, B, C, M, N, K, LDA, LDB, LDC, MEMBERS };

/* Three products of 1x1x1: C[0] = 2 * 3 + 4 * 5, and C[1] = 3 * 4. */
typedef struct {
    clmm_handle handle;
    clmm_tensor tensor;
    clmm_product product;
    clmm_plan plan;
    int64_t records[ENTRIES][MEMBERS];
    clmm_field fields[MEMBERS];
    clmm_list list;
    clmm_operand inputs, out;
    clmm_run run;
} rig;

static void describe_list(rig *r)
{
    const int64_t records[ENTRIES][MEMBERS] = {
        {2, 3, 0, 1, 1, 1, 1, 1, 1}, {3, 4, 1, 1, 1, 1, 1, 1, 1}, {4, 5, 0, 1, 1, 1, 1, 1, 1}};
    memcpy(r->records, records, sizeof records);
    for (int i = 0; i < MEMBERS; i++)
        r->fields[i] = (clmm_field){
            .size = sizeof(clmm_field), .host = &r->records[0][i], .byte_stride = sizeof *records};
    const clmm_field *f = r->fields;
    r->list = (clmm_list){sizeof r->list, ENTRIES, &f[A],   &f[B],   &f[C],   &f[M],
                          &f[N],          &f[K],   &f[LDA], &f[LDB], &f[LDC], 0};
}

static void open_rig(rig *r, clmm_handle handle)
{
    static const int64_t shape[] = {SIDE, SIDE}, strides[] = {1, SIDE};
    static double counting[LENGTH], zeros[LENGTH];
    for (int i = 0; i < LENGTH; i++)
        counting[i] = i;
    *r = (rig){
        .handle = handle,
        .tensor = {.size = sizeof r->tensor,
                   .type = CLMM_F64,
                   .rank = 2,
                   .shape = shape,
                   .strides = strides},
        .product = {.size = sizeof r->product,
                    .a = &r->tensor,
                    .b = &r->tensor,
                    .c = &r->tensor,
                    .listed = 1},
        .inputs = {.size = sizeof r->inputs, .buffer = upload(handle, counting, sizeof counting)},
        .out = {.size = sizeof r->out, .buffer = upload(handle, zeros, sizeof zeros)},
        .run = {.size = sizeof r->run,
                .a = &r->inputs,
                .b = &r->inputs,
                .c = &r->out,
                .list = &r->list}};
    describe_list(r);
    assert_ok(clmm_plan_create(handle, &r->product, &r->plan));
}

static void close_rig(rig *r, double first, double second)
{
    double out[3];
    assert_cl(clFinish(clmm_get_queue(r->handle)));
    download(r->handle, out, r->out.buffer, sizeof out);
    ck_assert_msg(out[0] == first && out[1] == second && out[2] == 0, "C begins %g, %g, %g", out[0],
                  out[1], out[2]);
    clmm_plan_destroy(r->plan);
    clReleaseMemObject(r->inputs.buffer);
    clReleaseMemObject(r->out.buffer);
}

static clmm_status go(const rig *r)
{
    return clmm_plan_run(r->handle, r->plan, &r->run);
}

static void assert_refused(rig *r, const char *words)
{
    assert_fails(go(r), CLMM_BAD_ARGUMENT, words);
    describe_list(r);
}

static const struct {
    int member;
    int64_t value;
    const char *words;
} faults[] = {
    {A, -1, "entry 2 of list->a is -1, but must be from 0 to 2116"},
    {B, INT64_MAX, "entry 2 of list->b is 9223372036854775807, but must be from 0"},
    {C, LENGTH, "entry 2 of list->c is 2116, but its C needs 1 elements from there"},
    {K, SIDE + 1, "entry 2 of list->k is 24, but must be from 0 to 23"},
    {M, INT64_MIN, "entry 2 of list->m is -9223372036854775808"},
    {LDA, 0, "entry 2 of list->lda is 0, but its A has 1 rows"},
    {LDB, (int64_t)1 << 31, "entry 2 of list->ldb is 2147483648"},
    {N, 2, "entry 2 of list->n is 2, but must be 1 as in entry 0, which names the same C"},
    {LDC, 2, "entry 2 of list->ldc is 2, but must be 1 as in entry 0"},
};

TEST(a_bad_entry_on_the_host_is_named_and_nothing_is_written)
{
    rig r;
    open_rig(&r, test_handle());
    for (int i = 0; i < COUNT(faults); i++) {
        r.records[2][faults[i].member] = faults[i].value;
        assert_refused(&r, faults[i].words);
    }
    r.list.adjacent = 1;
    assert_refused(&r, "entry 2 of list->c is 0 as entry 0 is, with another C between");
    r.records[1][C] = 0;
    r.records[1][M] = r.records[1][LDA] = r.records[1][LDC] = 2;
    assert_refused(&r, "entry 1 of list->m is 2, but must be 1 as in entry 0");
    close_rig(&r, 0, 0);
}
END_TEST

TEST(each_field_has_a_width_of_its_own)
{
    rig r;
    open_rig(&r, test_handle());
    int32_t narrow[ENTRIES] = {4, 5, 6};
    clmm_field field = {.size = sizeof field, .host = narrow, .bits = 32, .base = 1};
    r.list.b = &field;
    assert_ok(go(&r));
    narrow[1] = 0;
    assert_refused(&r, "entry 1 of list->b is 0, but must be from 1 to");
    close_rig(&r, 26, 12);
}
END_TEST

TEST(a_list_of_offsets_alone_is_checked_to_the_last_element)
{
    rig r;
    open_rig(&r, test_handle());
    r.list.m = r.list.n = r.list.k = r.list.lda = r.list.ldb = r.list.ldc = NULL;
    r.list.count = 1;
    r.records[0][C] = LENGTH - SIDE * SIDE;
    assert_ok(go(&r));
    r.out.offset = 1;
    assert_refused(&r, "its C needs 529 elements from there, and the buffer has 528");
    close_rig(&r, 0, 0);
}
END_TEST

TEST(a_bad_description_of_a_list_is_refused)
{
    rig r;
    open_rig(&r, test_handle());
    r.list.count = -1;
    assert_refused(&r, "list->count is -1");
    r.list.count = INT64_MAX;
    assert_refused(&r, "reach past any memory");
    r.list.adjacent = 2;
    assert_refused(&r, "list->adjacent is 2");
    r.list.b = NULL;
    assert_refused(&r, "list->b is NULL");
    r.fields[M].bits = 16;
    assert_refused(&r, "list->m->bits is 16");
    r.fields[C].byte_stride = -8;
    assert_refused(&r, "list->c->byte_stride is -8");
    r.fields[A].host = NULL;
    assert_refused(&r, "list->a has neither host nor buffer");
    r.fields[A].buffer = r.inputs.buffer;
    assert_refused(&r, "list->a has both host and buffer");
    clmm_field on_device = {.size = sizeof on_device, .buffer = r.inputs.buffer, .byte_offset = 4};
    r.fields[A] = on_device;
    assert_refused(&r, "must be multiples of 8");
    on_device.byte_offset = (LENGTH - 2) * sizeof(double);
    r.fields[A] = on_device;
    assert_refused(&r, "list->a is in a buffer of 16928 bytes, but its entries need 16936");
    r.run.list = NULL;
    assert_refused(&r, "run->list is NULL");
    close_rig(&r, 0, 0);
}
END_TEST

TEST(what_a_listed_product_cannot_have_is_refused)
{
    rig r;
    clmm_plan plan;
    open_rig(&r, test_handle());
    r.product.d = &r.tensor;
    assert_fails(clmm_plan_create(r.handle, &r.product, &plan), CLMM_UNSUPPORTED,
                 "separate output");
    r.product.c = NULL;
    assert_fails(clmm_plan_create(r.handle, &r.product, &plan), CLMM_UNSUPPORTED,
                 "separate output");
    r.product.c = &r.tensor;
    r.product.d = NULL;
    r.product.variants = "global=prefetched tile=unit";
    assert_fails(clmm_plan_create(r.handle, &r.product, &plan), CLMM_UNSUPPORTED, "takes no list");
    r.product.listed = 2;
    assert_fails(clmm_plan_create(r.handle, &r.product, &plan), CLMM_BAD_ARGUMENT, "listed is 2");
    close_rig(&r, 0, 0);
}
END_TEST

TEST(what_an_entry_does_not_use_may_be_anything)
{
    rig r;
    open_rig(&r, test_handle());
    assert_ok(go(&r));
    r.run.beta = &(double){2};
    r.records[0][M] = r.records[2][N] = r.records[1][K] = 0;
    r.records[0][C] = r.records[2][LDC] = r.records[1][A] = r.records[1][LDB] = -5;
    assert_ok(go(&r));
    describe_list(&r);
    r.run.alpha = &(double){0};
    r.run.a = r.run.b = NULL;
    r.list.a = r.list.b = NULL;
    assert_ok(go(&r));
    close_rig(&r, 2 * 26, 4 * 12);
}
END_TEST

TEST(an_empty_list_needs_nothing_and_returns_an_event)
{
    rig r;
    cl_event event = NULL;
    open_rig(&r, test_handle());
    r.list = (clmm_list){.size = sizeof r.list};
    r.run = (clmm_run){.size = sizeof r.run, .list = &r.list, .event = &event};
    assert_ok(go(&r));
    assert_cl(clWaitForEvents(1, &event));
    clReleaseEvent(event);
    close_rig(&r, 0, 0);
}
END_TEST

/* More calls than staging has slots, none of which can start, each with records that are gone. */
TEST_EACH(held_back_calls_return_keep_their_lists_and_run_in_order, 2)
{
    enum { CALLS = MM_MOST_SLOTS + 8 };
    clmm_handle handle =
        another_handle(context_of(test_handle()), _i ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0);
    rig r;
    open_rig(&r, handle);
    cl_event gate = clCreateUserEvent(context_of(handle), NULL), last = NULL;
    r.run.beta = &(double){-1};
    double wanted = 0;
    for (int call = 0; call < CALLS; call++) {
        r.run.wait_count = call == 0;
        r.run.wait_list = &gate;
        r.run.event = call == CALLS - 1 ? &last : NULL;
        r.records[1][A] = call;
        wanted = 4 * call - wanted;
        assert_ok(go(&r));
    }
    memset(r.records, 0xFF, sizeof r.records);
    ck_assert_int_eq(handle->scratch->staging.count, MM_MOST_SLOTS);
    assert_cl(clSetUserEventStatus(gate, CL_COMPLETE));
    assert_cl(clWaitForEvents(1, &last));
    clReleaseEvent(gate);
    clReleaseEvent(last);
    close_rig(&r, 0, wanted);
    clmm_destroy(handle);
}
END_TEST

TEST(calls_that_are_waited_for_reuse_one_slot)
{
    clmm_handle handle = another_handle(context_of(test_handle()), 0);
    rig r;
    open_rig(&r, handle);
    for (int call = 0; call < 4; call++) {
        assert_ok(go(&r));
        assert_cl(clFinish(clmm_get_queue(handle)));
    }
    ck_assert_int_eq(handle->scratch->staging.count, 1);
    assert_ok(clmm_set_scratch_limit(handle, 200));
    assert_fails(go(&r), CLMM_UNSUPPORTED, "too few for a list");
    close_rig(&r, 26, 12);
    clmm_destroy(handle);
}
END_TEST

TEST(a_handle_may_go_while_its_list_is_in_flight)
{
    clmm_handle handle = another_handle(context_of(test_handle()), 0);
    rig r;
    cl_event last = NULL;
    open_rig(&r, handle);
    r.run.event = &last;
    assert_ok(go(&r));
    clmm_destroy(handle);
    assert_cl(clWaitForEvents(1, &last));
    clReleaseEvent(last);
    r.handle = test_handle();
    close_rig(&r, 26, 12);
}
END_TEST
