#include "lib/selftest/proof.h"

#include "lib/base/error.h"
#include "lib/base/log.h"
#include "lib/launch/launch.h"
#include "lib/problem/check.h"
#include "lib/program/disk.h"
#include "lib/program/obtain.h"

#include <stdlib.h>

/* Aligned, but no whole number of blocks, and deep enough to go round a ring of slabs. All are
 * row-major, so lhs runs along k and rhs across it. */
enum { M = 136, N = 72, K = 200 };

/* Every type holds these numbers exactly, and f32 their sums. */
static int lhs_at(int row, int k)
{
    return (3 * row + 5 * k + row * k / 7) % 17 - 8;
}

static int rhs_at(int k, int col)
{
    return (7 * k + 2 * col + k * col / 5) % 13 - 6;
}

static int product_at(int row, int col)
{
    int sum = 0;
    for (int k = 0; k < K; k++)
        sum += lhs_at(row, k) * rhs_at(k, col);
    return sum;
}

/* So that an element that is never written cannot be right. */
static int wrong_at(int row, int col)
{
    return 100 * K + row + col;
}

clmm_status mm_proof_blueprint(mm_blueprint *blueprint, const mm_feature *feature,
                               const mm_device *device)
{
    mm_problem problem = {
        .m = M,
        .n = N,
        .k = K,
        .batch = 1,
        .lhs = {.type = feature->input, .row_stride = K, .col_stride = 1},
        .rhs = {.type = feature->input, .row_stride = N, .col_stride = 1},
        .out = {.type = mm_type_sum(feature->input), .row_stride = N, .col_stride = 1},
        .alpha = {1, 0}};
    mm_problem_bind_ideal(&problem, device);
    mm_choices choices;
    char why[MM_TEXT_SIZE];
    if (!mm_choices_parse(&choices, feature->choices, why) ||
        !mm_blueprint_make(blueprint, &problem, device, &choices, why))
        return mm_fail(CLMM_UNSUPPORTED, "its product is refused: %s", why);
    return CLMM_SUCCESS;
}

static clmm_status upload(cl_mem *buffer, cl_context context, mm_type type, int rows, int cols,
                          int (*at)(int row, int col))
{
    size_t bytes = (size_t)rows * cols * mm_type_bytes(type);
    void *elements = malloc(bytes);
    if (!elements)
        return mm_fail_memory("a self-test");
    for (int i = 0; i < rows * cols; i++)
        mm_store(type, elements, i, (mm_value){at(i / cols, i % cols), 0});
    cl_int code;
    *buffer =
        clCreateBuffer(context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR, bytes, elements, &code);
    free(elements);
    return code == CL_SUCCESS ? CLMM_SUCCESS : mm_fail_opencl("clCreateBuffer", code);
}

/* Leaves in `call` whatever it made. */
static clmm_status open_call(mm_call *call, const mm_site *site, const mm_problem *problem)
{
    cl_int code;
    call->queue = clCreateCommandQueue(site->context, site->device_id, 0, &code);
    if (code != CL_SUCCESS)
        return mm_fail_opencl("clCreateCommandQueue", code);
    MM_TRY(mm_scratch_create(&call->scratch, site->context, call->queue));
    MM_TRY(upload(&call->lhs, site->context, problem->lhs.type, M, K, lhs_at));
    MM_TRY(upload(&call->rhs, site->context, problem->rhs.type, K, N, rhs_at));
    return upload(&call->out, site->context, problem->out.type, M, N, wrong_at);
}

static void close_call(const mm_call *call)
{
    const cl_mem buffers[] = {call->lhs, call->rhs, call->out};
    for (size_t i = 0; i < sizeof buffers / sizeof *buffers; i++)
        if (buffers[i])
            clReleaseMemObject(buffers[i]);
    mm_scratch_destroy(call->scratch);
    if (call->queue)
        clReleaseCommandQueue(call->queue);
}

static clmm_status compare(mm_type type, const void *elements)
{
    for (int i = 0; i < M * N; i++) {
        mm_value found = mm_load(type, elements, i);
        if (found.re != product_at(i / N, i % N) || found.im != 0)
            return mm_fail(CLMM_UNSUPPORTED, "its product is wrong at row %d, column %d", i / N,
                           i % N);
    }
    return CLMM_SUCCESS;
}

static clmm_status check_result(const mm_call *call, mm_type type)
{
    size_t bytes = (size_t)M * N * mm_type_bytes(type);
    void *elements = malloc(bytes);
    if (!elements)
        return mm_fail_memory("a self-test");
    cl_int code =
        clEnqueueReadBuffer(call->queue, call->out, CL_TRUE, 0, bytes, elements, 0, NULL, NULL);
    clmm_status status =
        code == CL_SUCCESS ? compare(type, elements) : mm_fail_opencl("clEnqueueReadBuffer", code);
    free(elements);
    return status;
}

static clmm_status run(const mm_blueprint *blueprint, const mm_site *site, mm_programs *programs)
{
    mm_call call = {0};
    clmm_status status = open_call(&call, site, &blueprint->problem);
    if (status == CLMM_SUCCESS)
        status = mm_launch(programs, blueprint, &call);
    if (status == CLMM_SUCCESS)
        status = check_result(&call, blueprint->problem.out.type);
    close_call(&call);
    return status;
}

clmm_status mm_prove(const mm_feature *feature, const mm_site *site, mm_programs *programs)
{
    mm_blueprint blueprint = {0};
    MM_TRY(mm_proof_blueprint(&blueprint, feature, site->device));
    char *key = mm_program_key(MM_PROOF_KIND, site->device, &blueprint.recipe);
    if (!key)
        return mm_fail_memory("a self-test");

    /* The entry's being there is the verdict. */
    mm_bytes nothing = {0};
    bool known = mm_disk_read(&nothing, key);
    clmm_status status = known ? CLMM_SUCCESS : run(&blueprint, site, programs);
    if (!known && status == CLMM_SUCCESS) {
        mm_log("%s passed its self-test on %s", feature->name, site->device->name);
        mm_disk_write(key, nothing);
    }
    free(nothing.data);
    free(key);
    return status;
}
