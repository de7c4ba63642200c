#include "ref/args.h"

static const mm_tensor *tensor_of(const ref_args *args, int operand)
{
    const mm_problem *problem = &args->blueprint->problem;
    return operand == MM_LHS ? &problem->lhs : operand == MM_RHS ? &problem->rhs : &problem->out;
}

void ref_args_open(ref_args *args, ref_context *context, const mm_blueprint *blueprint,
                   const void *lhs, const void *rhs, void *out)
{
    bool swapped = blueprint->choices.swap == MM_YES;
    *args = (ref_args){
        context, blueprint, {.groups = 0}, {swapped ? rhs : lhs, swapped ? lhs : rhs}, out, NULL};
    mm_step steps[MM_MOST_STEPS];
    mm_pass_steps(steps, blueprint, 0);
    args->step = steps[0];
    args->writes = ref_allocate(context, ref_length(args, REF_OUT), sizeof *args->writes);
}

int64_t ref_shape(const ref_args *args, int operand, int axis)
{
    const mm_problem *problem = &args->blueprint->problem;
    if (axis == REF_AXIS_BATCH)
        return problem->batch;
    if (axis == REF_AXIS_ROW)
        return operand == MM_RHS ? problem->n : problem->m;
    return operand == REF_OUT ? problem->n : problem->k;
}

int64_t ref_stride(const ref_args *args, int operand, int axis)
{
    const mm_tensor *tensor = tensor_of(args, operand);
    if (axis == REF_AXIS_BATCH)
        return tensor->batch_stride;
    return (axis == REF_AXIS_ROW) == (operand != MM_RHS) ? tensor->row_stride : tensor->col_stride;
}

int64_t ref_length(const ref_args *args, int operand)
{
    return ref_shape(args, operand, REF_AXIS_BATCH) * ref_shape(args, operand, REF_AXIS_ROW) *
           ref_shape(args, operand, REF_AXIS_COL);
}

int64_t ref_buffer_length(const ref_args *args, int operand)
{
    return tensor_of(args, operand)->buffer_length;
}

int64_t ref_offset(const ref_args *args, int operand, int64_t member, int64_t row, int64_t col)
{
    return tensor_of(args, operand)->offset + member * ref_stride(args, operand, REF_AXIS_BATCH) +
           row * ref_stride(args, operand, REF_AXIS_ROW) +
           col * ref_stride(args, operand, REF_AXIS_COL);
}

/* A job that the batch level got wrong is a breach, and must not touch the caller's memory. */
static bool holds(const ref_args *args, int operand, int64_t member, int64_t row, int64_t col)
{
    if (member < ref_shape(args, operand, REF_AXIS_BATCH) &&
        row < ref_shape(args, operand, REF_AXIS_ROW) &&
        col < ref_shape(args, operand, REF_AXIS_COL) &&
        ref_offset(args, operand, member, row, col) < ref_buffer_length(args, operand))
        return true;
    ref_fail(args->context, REF_OUTSIDE_TENSOR);
    return false;
}

int64_t ref_window(const ref_args *args, int input, const ref_job *job, int row, int64_t k)
{
    return ref_offset(args, input, job->member, job->corner[input] + row, k);
}

mm_value ref_read(const ref_args *args, int input, const ref_job *job, int row, int64_t k)
{
    const mm_recipe *recipe = &args->blueprint->recipe;
    if (row >= job->rows[input] || k >= job->k_end ||
        !holds(args, input, job->member, job->corner[input] + row, k))
        return (mm_value){0, 0};
    mm_value value =
        mm_load(recipe->input_type, args->input_data[input], ref_window(args, input, job, row, k));
    return recipe->stage_type == recipe->input_type ? value : mm_round(recipe->stage_type, value);
}

/* The index in the buffer, or -1 outside the job. */
static int64_t out_window(const ref_args *args, const ref_job *job, int row, int col)
{
    int64_t i = job->corner[MM_LHS] + row, j = job->corner[MM_RHS] + col;
    if (row >= job->rows[MM_LHS] || col >= job->rows[MM_RHS] ||
        !holds(args, REF_OUT, job->member, i, j))
        return -1;
    return ref_offset(args, REF_OUT, job->member, i, j);
}

mm_value ref_out_read(const ref_args *args, const ref_job *job, int row, int col)
{
    int64_t index = out_window(args, job, row, col);
    if (index < 0)
        return (mm_value){0, 0};
    return mm_load(args->blueprint->recipe.output_type, args->out_data, index);
}

void ref_out_write(const ref_args *args, const ref_job *job, int row, int col, mm_value value)
{
    const mm_problem *problem = &args->blueprint->problem;
    int64_t index = out_window(args, job, row, col);
    if (index < 0)
        return;
    mm_store(args->blueprint->recipe.output_type, args->out_data, index, value);
    int64_t line = job->member * problem->m + job->corner[MM_LHS] + row;
    args->writes[line * problem->n + job->corner[MM_RHS] + col]++;
}

void ref_out_audit(const ref_args *args, int64_t times)
{
    int64_t length = ref_length(args, REF_OUT);
    for (int64_t i = 0; i < length; i++)
        if (args->writes[i] != times)
            ref_fail(args->context, REF_OUTPUT_MISCOUNTED);
}
