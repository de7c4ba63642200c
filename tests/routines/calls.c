/* The routines on buffers, through the public interface. */
#include "tests/routines/support.h"

#include <math.h>
#include <string.h>

#define COL CLMM_COL_MAJOR
#define NO_EVENTS 0, NULL, NULL

TEST(a_system_is_solved_with_its_pivots_and_info_in_one_buffer)
{
    clmm_handle handle = test_handle();
    double ab[] = {1, 4, 2, 6, 5, 16}; /* [1 2; 4 6] x = [5; 16] */
    int32_t integers[] = {7, 7, 7, 7};
    cl_mem matrices = upload(handle, ab, sizeof ab),
           notes = upload(handle, integers, sizeof integers);
    cl_event gate = create_gate(handle), done;
    assert_ok(clmm_dgesv(handle, COL, 2, 1, matrices, 0, 2, notes, 1, matrices, 4, 2, notes, 3, 1,
                         &gate, &done));
    open_gate(gate);
    wait_for(done);
    download(handle, ab, matrices, sizeof ab);
    download(handle, integers, notes, sizeof integers);
    const double factors_and_x[] = {4, 0.25, 6, 0.5, 1, 2};
    for (int i = 0; i < COUNT(ab); i++)
        ck_assert_double_eq(ab[i], factors_and_x[i]);
    ck_assert(integers[0] == 7 && integers[1] == 2 && integers[2] == 2 && integers[3] == 0);
    clReleaseMemObject(matrices);
    clReleaseMemObject(notes);
}

TEST(a_pivot_that_is_no_row_fails_the_next_call_that_waits)
{
    clmm_handle handle = test_handle();
    cl_mem matrices = upload(handle, (double[]){4, 0.25, 6, 0.5, 1, 2}, 6 * sizeof(double));
    cl_mem pivots = upload(handle, (int32_t[]){1, 3}, 2 * sizeof(int32_t));
    assert_ok(clmm_dgetrs(handle, COL, CLMM_NO_TRANS, 2, 1, matrices, 0, 2, pivots, 0, matrices, 4,
                          2, NO_EVENTS));
    assert_fails(clmm_finish(handle), CLMM_BAD_ARGUMENT,
                 "entry 1 of pivots is 3, but must be from 1 to 2");
    assert_ok(clmm_finish(handle));
    clReleaseMemObject(matrices);
    clReleaseMemObject(pivots);
}

TEST(bad_arguments_are_named)
{
    clmm_handle h = test_handle();
    const double one[] = {1, 0};
    cl_mem x = upload(h, (double[64]){0}, 64 * sizeof(double)),
           fixed = create_buffer(h, CL_MEM_READ_ONLY, NULL, 512);
    const clmm_status bad = CLMM_BAD_ARGUMENT;
    assert_fails(clmm_dsyrk(h, COL, 7, CLMM_NO_TRANS, 2, 2, 1, x, 0, 2, 0, x, 8, 2, NO_EVENTS), bad,
                 "uplo is 7, but must be CLMM_UPPER (121) or CLMM_LOWER (122)");
    assert_fails(
        clmm_dsyrk(h, COL, CLMM_LOWER, CLMM_TRANS, 2, 3, 1, x, 0, 2, 0, x, 8, 2, NO_EVENTS), bad,
        "lda is 2, but column-major A has 3 rows");
    assert_fails(
        clmm_dsyrk(h, COL, CLMM_LOWER, CLMM_NO_TRANS, 2, 2, 1, x, 0, 2, 0, x, 3, 2, NO_EVENTS), bad,
        "C at offset 3 of c overlaps A");
    assert_fails(
        clmm_zherk(h, COL, CLMM_LOWER, CLMM_TRANS, 2, 2, 1, x, 0, 2, 0, x, 8, 2, NO_EVENTS), bad,
        "trans is 112, but must be CLMM_NO_TRANS (111) or CLMM_CONJ_TRANS (113)");
    assert_fails(clmm_zsyrk(h, COL, CLMM_LOWER, CLMM_CONJ_TRANS, 2, 2, one, x, 0, 2, one, x, 8, 2,
                            NO_EVENTS),
                 bad, "trans is 113");
    assert_fails(
        clmm_zsyrk(h, COL, CLMM_LOWER, CLMM_TRANS, 2, 2, one, x, 0, 2, NULL, x, 8, 2, NO_EVENTS),
        bad, "beta is NULL");
    assert_fails(clmm_dtrsm(h, COL, CLMM_RIGHT, CLMM_LOWER, CLMM_TRANS, CLMM_UNIT, 2, 3, 1, x, 0, 2,
                            x, 16, 2, NO_EVENTS),
                 bad, "lda is 2, but column-major A has 3 rows");
    assert_fails(clmm_dtrsm(h, COL, 0, CLMM_LOWER, CLMM_TRANS, CLMM_UNIT, 2, 2, 1, x, 0, 2, x, 16,
                            2, NO_EVENTS),
                 bad, "side is 0");
    assert_fails(clmm_dtrmm(h, COL, CLMM_LEFT, CLMM_LOWER, CLMM_TRANS, CLMM_UNIT, 2, 2, 1, x, 0, 2,
                            fixed, 0, 2, NO_EVENTS),
                 bad, "b is a read-only buffer, but B must be written");
    assert_fails(clmm_dpotrs(h, COL, CLMM_LOWER, 2, -1, x, 0, 2, x, 8, 2, NO_EVENTS), bad,
                 "nrhs is -1");
    assert_fails(clmm_dpotrf(h, COL, CLMM_LOWER, 2, x, 0, 2, NULL, 0, NO_EVENTS), bad,
                 "info is NULL");
    assert_fails(clmm_dpotrf(h, COL, CLMM_LOWER, 2, x, -1, 2, x, 99, NO_EVENTS), bad,
                 "a_offset is -1");
    assert_fails(clmm_dpotrf(h, COL, CLMM_LOWER, 9, x, 0, 9, x, 0, NO_EVENTS), bad,
                 "a is a buffer of 64 elements, but A needs 81");
    assert_fails(clmm_dpotrf(h, COL, CLMM_LOWER, 2, x, 0, INT64_MAX, x, 0, NO_EVENTS), bad,
                 "overflows 64 bits");
    assert_fails(clmm_dgetrf(h, COL, 3, 3, x, 0, 3, x, 100, x, 102, NO_EVENTS), bad,
                 "of pivots overlaps");
    assert_fails(clmm_dgeam(h, COL, CLMM_TRANS, CLMM_NO_TRANS, 2, 2, 1, x, 0, 2, 0, NULL, 0, 2, x,
                            0, 2, NO_EVENTS),
                 bad, "overlaps A");
    clReleaseMemObject(x);
    clReleaseMemObject(fixed);
}

TEST(a_sum_may_replace_an_input_and_a_norm_neither_overflows_nor_underflows)
{
    static const double scales[] = {1, 0x1p1000, 0x1p-1074, 0x1p-481, 0x1p479, INFINITY};
    clmm_handle handle = test_handle();
    for (int i = 0; i < COUNT(scales); i++) {
        double x[] = {3, 4, 0};
        cl_mem buffer = upload(handle, x, sizeof x);
        assert_ok(clmm_dgeam(handle, COL, CLMM_NO_TRANS, CLMM_NO_TRANS, 2, 1, scales[i], buffer, 0,
                             2, 0, NULL, 0, 2, buffer, 0, 2, NO_EVENTS));
        assert_ok(clmm_dnorm(handle, COL, 2, 1, buffer, 0, 2, buffer, 2, NO_EVENTS));
        download(handle, x, buffer, sizeof x);
        ck_assert_msg(x[2] == 5 * scales[i], "%a is not 5 times %a", x[2], scales[i]);
        clReleaseMemObject(buffer);
    }
}

TEST(a_queue_that_keeps_no_order_gives_the_same_bits_after_nan_in_the_workspace)
{
    clmm_handle handle =
        another_handle(context_of(test_handle()), CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
    assert_right_on(handle, (routine_spec){MM_ROUTINE_gesv, MM_F64, {203, 71}, 0, SYSTEM_NAN},
                    LEAVES_USUAL);
    for (int i = 0; i < 2; i++) {
        routine_spec spec = {i ? MM_ROUTINE_gesv : MM_ROUTINE_trmm, MM_F64, {203, 71}, .form = 0};
        routine_sample one, other;
        make_sample(&one, spec);
        make_sample(&other, spec);
        assert_ok(routine_run(&one, handle, LEAVES_USUAL));
        assert_ok(routine_run(&other, test_handle(), LEAVES_USUAL));
        ck_assert(memcmp(one.after[MM_B], other.after[MM_B], one.bytes[MM_B]) == 0);
        routine_sample_destroy(&other);
        assert_right(&one);
    }
    clmm_destroy(handle);
}

TEST(a_repeated_call_works_on_its_own_buffers)
{
    for (uint64_t seed = 1; seed <= 2; seed++) {
        routine_sample s;
        rng r = rng_seeded(seed);
        ck_assert(routine_sample_create(
            &s, &(routine_spec){MM_ROUTINE_gesv, MM_F64, {203, 71}, .form = 0}, &r));
        assert_ok(routine_run(&s, test_handle(), LEAVES_USUAL));
        assert_right(&s);
    }
}
