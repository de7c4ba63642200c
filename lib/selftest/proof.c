#include "lib/selftest/proof.h"

#include "lib/base/arithmetic.h"
#include "lib/base/error.h"
#include "lib/base/log.h"
#include "lib/blueprint/tensor.h"
#include "lib/launch/launch.h"
#include "lib/program/disk.h"
#include "lib/program/obtain.h"
#include "lib/selftest/exercise.h"

#include <stdlib.h>

typedef struct {
    const mm_site *site;
    mm_blueprint blueprint;
    mm_call call;
    mm_exercise_row *rows[2];
    void *elements; /* of whichever operand is on its way to or from the device */
} proof;

static size_t bytes_of(const mm_tensor *tensor)
{
    return (size_t)tensor->buffer_length * (size_t)mm_type_bytes(tensor->type);
}

static clmm_status upload(cl_mem *buffer, const proof *p, const mm_tensor *tensor)
{
    cl_int code;
    *buffer = clCreateBuffer(p->site->context, CL_MEM_READ_WRITE | CL_MEM_COPY_HOST_PTR,
                             bytes_of(tensor), p->elements, &code);
    return code == CL_SUCCESS ? CLMM_SUCCESS : mm_fail_opencl("clCreateBuffer", code);
}

static clmm_status make_input(cl_mem *buffer, proof *p, int input)
{
    const mm_problem *problem = &p->blueprint.problem;
    mm_tensor tensor = mm_input_tensor(problem, input);
    int rows = (int)(input == MM_LHS ? problem->m : problem->n);
    p->rows[input] = malloc((size_t)rows * sizeof(mm_exercise_row));
    if (!p->rows[input])
        return mm_fail_memory("a self-test");
    for (int row = 0; row < rows; row++) {
        mm_exercise_row *values = &p->rows[input][row];
        mm_exercise_fill(values, input, row, mm_type_is_complex(tensor.type));
        for (int k = 0; k < MM_EXERCISE_K; k++)
            mm_store(tensor.type, p->elements, row * tensor.row_stride + k * tensor.col_stride,
                     (mm_value){values->re[k], values->im[k]});
    }
    return upload(buffer, p, &tensor);
}

/* It begins with more than any sum, so an element that is never written cannot be right. */
static clmm_status make_output(proof *p)
{
    const mm_tensor *out = &p->blueprint.problem.out;
    for (int64_t i = 0; i < out->buffer_length; i++)
        mm_store(out->type, p->elements, i, (mm_value){64 * MM_EXERCISE_K, 0});
    return upload(&p->call.out.buffer, p, out);
}

/* Leaves in the proof whatever it made. */
static clmm_status set_up(proof *p)
{
    const mm_problem *problem = &p->blueprint.problem;
    int64_t most = mm_max((int64_t)bytes_of(&problem->lhs), (int64_t)bytes_of(&problem->rhs));
    p->elements = malloc((size_t)mm_max(most, (int64_t)bytes_of(&problem->out)));
    if (!p->elements)
        return mm_fail_memory("a self-test");
    cl_int code;
    p->call.queue = clCreateCommandQueue(p->site->context, p->site->device_id, 0, &code);
    if (code != CL_SUCCESS)
        return mm_fail_opencl("clCreateCommandQueue", code);
    MM_TRY(mm_scratch_create(&p->call.scratch, p->site->context, p->call.queue));
    MM_TRY(make_input(&p->call.lhs.buffer, p, MM_LHS));
    MM_TRY(make_input(&p->call.rhs.buffer, p, MM_RHS));
    return make_output(p);
}

static void tear_down(const proof *p)
{
    const cl_mem buffers[] = {p->call.lhs.buffer, p->call.rhs.buffer, p->call.out.buffer};
    for (int i = 0; i < MM_COUNT(buffers); i++)
        if (buffers[i])
            clReleaseMemObject(buffers[i]);
    mm_scratch_destroy(p->call.scratch);
    if (p->call.queue)
        clReleaseCommandQueue(p->call.queue);
    free(p->rows[MM_LHS]);
    free(p->rows[MM_RHS]);
    free(p->elements);
}

static clmm_status check_result(const proof *p)
{
    const mm_problem *problem = &p->blueprint.problem;
    cl_int code = clEnqueueReadBuffer(p->call.queue, p->call.out.buffer, CL_TRUE, 0,
                                      bytes_of(&problem->out), p->elements, 0, NULL, NULL);
    if (code != CL_SUCCESS)
        return mm_fail_opencl("clEnqueueReadBuffer", code);
    for (int row = 0; row < problem->m; row++) {
        for (int col = 0; col < problem->n; col++) {
            mm_value found = mm_load(problem->out.type, p->elements, row * problem->n + col);
            if (!mm_exercise_accepts(&p->blueprint.recipe, &p->rows[MM_LHS][row],
                                     &p->rows[MM_RHS][col], found))
                return mm_fail(CLMM_UNSUPPORTED, "a product is wrong at row %d, column %d", row,
                               col);
        }
    }
    return CLMM_SUCCESS;
}

static clmm_status run(const mm_recipe *recipe, const mm_site *site, mm_programs *programs)
{
    proof p = {.site = site};
    char text[MM_TEXT_SIZE];
    if (!mm_exercise_blueprint(&p.blueprint, recipe, site->device, text))
        return mm_fail(CLMM_UNSUPPORTED, "its product is refused: %s", text);
    clmm_status status = set_up(&p);
    if (status == CLMM_SUCCESS)
        status = mm_launch(programs, &p.blueprint, &p.call);
    if (status == CLMM_SUCCESS)
        status = check_result(&p);
    tear_down(&p);
    mm_recipe_describe(text, recipe);
    if (status == CLMM_SUCCESS)
        mm_log("self-test passed on %s: %s", site->device->name, text);
    return status;
}

clmm_status mm_prove(const mm_recipe *recipe, const mm_site *site, mm_programs *programs)
{
    /* A program that passed once may no longer build. */
    mm_program *program = NULL;
    MM_TRY(mm_program_get(programs, recipe, &program));
    char *key = mm_program_key("passed its self-test", site->device, recipe);
    if (!key)
        return mm_fail_memory("a self-test");

    /* The entry's being there is the verdict. */
    mm_bytes nothing = {0};
    bool known = mm_disk_read(&nothing, key);
    clmm_status status = known ? CLMM_SUCCESS : run(recipe, site, programs);
    if (!known && status == CLMM_SUCCESS)
        mm_disk_write(key, nothing);
    free(nothing.data);
    free(key);
    return status;
}
