#include "ref/batch.h"

#include "lib/base/arithmetic.h"

static ref_place natural(int index, int rows, int cols)
{
    (void)cols;
    return (ref_place){index % rows, index / rows};
}

static ref_place transposed(int index, int rows, int cols)
{
    (void)rows;
    return (ref_place){index / cols, index % cols};
}

static ref_place swizzled(int index, int rows, int cols)
{
    int band = index / rows / MM_BAND, left = band * MM_BAND;
    int width = (int)mm_min(MM_BAND, cols - left), within = index - left * rows;
    int row = within / width;
    return (ref_place){band % 2 ? rows - 1 - row : row, left + within % width};
}

static ref_place (*const orders[MM_ORDER_END])(int index, int rows, int cols) = {
    [MM_ORDER_NATURAL] = natural,
    [MM_ORDER_TRANSPOSED] = transposed,
    [MM_ORDER_SWIZZLED] = swizzled,
};

ref_place ref_order_block(int order, int index, int rows, int cols)
{
    return orders[order](index, rows, cols);
}

static ref_job batch_job(const ref_args *args, int64_t member, ref_place block)
{
    const int *extent = args->blueprint->block;
    ref_job job = {
        .member = member,
        .corner = {(int64_t)block.row * extent[MM_LHS], (int64_t)block.col * extent[MM_RHS]},
        .k_end = ref_shape(args, MM_LHS, REF_AXIS_COL),
        .first = true,
        .last = true,
    };
    for (int input = MM_LHS; input <= MM_RHS; input++)
        job.rows[input] =
            (int)mm_min(ref_shape(args, input, REF_AXIS_ROW) - job.corner[input], extent[input]);
    return job;
}

/* Job number `index` of the whole launch. */
static ref_job batch_nth(const ref_args *args, int64_t index)
{
    const mm_blueprint *blueprint = args->blueprint;
    int64_t rows = args->step.params.blocks_m, cols = args->step.params.blocks_n;
    int within = (int)(index % (rows * cols));
    return batch_job(args, index / (rows * cols),
                     ref_order_block(blueprint->recipe.order, within, (int)rows, (int)cols));
}

static bool one_to_one(ref_job *job, const ref_args *args, int64_t group, int turn)
{
    *job = batch_nth(args, group);
    return turn == 0;
}

static bool (*const batches[MM_BATCH_END])(ref_job *, const ref_args *, int64_t group, int turn) = {
    [MM_BATCH_ONE_TO_ONE] = one_to_one,
};

bool ref_batch_has_twin(const mm_recipe *recipe)
{
    return batches[recipe->batch] && orders[recipe->order];
}

bool ref_batch_next(ref_job *job, const ref_args *args, int64_t group, int turn)
{
    return batches[args->blueprint->recipe.batch](job, args, group, turn);
}
