#include "lib/launch/launch.h"

#include "lib/base/arithmetic.h"
#include "lib/base/error.h"

typedef int64_t index_t;
#include "cl/base/params.cl"

static view_t view_of(const mm_tensor *tensor)
{
    return (view_t){tensor->offset, tensor->buffer_length, tensor->batch_stride, tensor->row_stride,
                    tensor->col_stride};
}

static params_t params_of(const mm_blueprint *blueprint)
{
    const mm_problem *problem = &blueprint->problem;
    params_t params = {
        .m = problem->m,
        .n = problem->n,
        .k = problem->k,
        .batch = problem->batch,
        .lhs_view = view_of(&problem->lhs),
        .rhs_view = view_of(&problem->rhs),
        .out_view = view_of(&problem->out),
        .block_m = blueprint->block[MM_LHS],
        .block_n = blueprint->block[MM_RHS],
        .blocks_m = (int)blueprint->blocks[MM_LHS],
        .blocks_n = (int)blueprint->blocks[MM_RHS],
        .out_vectors = blueprint->out_vectors,
    };
    params.rhs_view.row_stride = problem->rhs.col_stride;
    params.rhs_view.col_stride = problem->rhs.row_stride;
    return params;
}

clmm_status mm_launch_prepare(mm_programs *programs, const mm_blueprint *blueprint)
{
    mm_program *program = NULL;
    return mm_program_get(programs, &blueprint->recipe, &program);
}

clmm_status mm_launch(mm_programs *programs, const mm_blueprint *blueprint, const mm_call *call)
{
    mm_program *program = NULL;
    clmm_status status = mm_program_get(programs, &blueprint->recipe, &program);
    if (status != CLMM_SUCCESS)
        return status;

    bool swapped = blueprint->choices.swap == MM_YES;
    params_t params = params_of(blueprint);
    mm_type scalar = mm_type_sum(blueprint->problem.lhs.type);
    double alpha[2], beta[2];
    mm_store(scalar, alpha, 0, blueprint->problem.alpha);
    mm_store(scalar, beta, 0, blueprint->problem.beta);
    const struct {
        size_t size;
        const void *value;
    } arguments[] = {
        {sizeof(cl_mem), swapped ? &call->rhs : &call->lhs},
        {sizeof(cl_mem), swapped ? &call->lhs : &call->rhs},
        {sizeof(cl_mem), &call->out},
        {sizeof params, &params},
        {(size_t)mm_type_bytes(scalar), alpha},
        {(size_t)mm_type_bytes(scalar), beta},
    };
    size_t local = (size_t)mm_recipe_work_items(&blueprint->recipe);
    size_t global = local * (size_t)blueprint->groups;

    const char *failed = "clSetKernelArg";
    cl_int code = CL_SUCCESS;
    pthread_mutex_lock(&program->lock);
    for (int i = 0; code == CL_SUCCESS && i < MM_COUNT(arguments); i++)
        code = clSetKernelArg(program->kernel, (cl_uint)i, arguments[i].size, arguments[i].value);
    if (code == CL_SUCCESS) {
        failed = "clEnqueueNDRangeKernel";
        code = clEnqueueNDRangeKernel(call->queue, program->kernel, 1, NULL, &global, &local,
                                      call->wait_count, call->wait_list, call->event);
    }
    pthread_mutex_unlock(&program->lock);
    return code == CL_SUCCESS ? CLMM_SUCCESS : mm_fail_opencl(failed, code);
}
