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
    int band = index / rows / BAND, left = band * BAND;
    int width = (int)mm_min(BAND, cols - left), within = index - left * rows;
    int row = within / width;
    return (ref_place){band % 2 ? rows - 1 - row : row, left + within % width};
}

static ref_place (*const orders[MM_ORDER_END])(int index, int rows, int cols) = {
    [MM_ORDER_NATURAL] = natural,
    [MM_ORDER_TRANSPOSED] = transposed,
    [MM_ORDER_SWIZZLED] = swizzled,
};

ref_place mm_ref_order_block(int order, int index, int rows, int cols)
{
    return orders[order](index, rows, cols);
}

/* A layer is one split of k for one member of the batch. */
static int64_t layer_count(const params_t *params)
{
    return params->batch * params->splits;
}

static ref_job batch_job(const ref_args *args, int64_t layer, ref_place block)
{
    const params_t *params = &args->step.params;
    const int extent[] = {params->block_m, params->block_n};
    ref_job job = {
        .member = layer / params->splits,
        .split = (int)(layer % params->splits),
        .corner = {(int64_t)block.row * extent[MM_LHS], (int64_t)block.col * extent[MM_RHS]},
        .first = true,
        .last = true,
    };
    job.k_begin = job.split * params->split_depth;
    job.k_end = mm_min(job.k_begin + params->split_depth, params->k);
    for (int input = MM_LHS; input <= MM_RHS; input++)
        job.rows[input] =
            (int)mm_min(mm_ref_shape(args, input, REF_AXIS_ROW) - job.corner[input], extent[input]);
    return job;
}

static int blocks_in_row(const params_t *params, int row)
{
    return triangle_blocks(params->triangle, row * params->block_m, params->block_m,
                           params->block_n, params->blocks_n);
}

static ref_place triangle_block(int index, const params_t *params)
{
    const bands_t *bands = &params->bands;
    int band = 0;
    while (index >= (int)bands->ends[band])
        band++;
    index -= band ? (int)bands->ends[band - 1] : 0;
    int top = band * bands->height, rows = (int)mm_min(bands->height, params->blocks_m - top);
    int common = (int)mm_min(blocks_in_row(params, top), blocks_in_row(params, top + rows - 1));
    ref_place place = {top + index % rows, index / rows};
    if (index >= rows * common) {
        index -= rows * common;
        for (place.row = top; index >= blocks_in_row(params, place.row) - common; place.row++)
            index -= blocks_in_row(params, place.row) - common;
        place.col = common + index;
    }
    place.col = params->triangle.side > 0 ? place.col : params->blocks_n - 1 - place.col;
    return place;
}

/* Job number `index` of the whole launch. */
static ref_job batch_nth(const ref_args *args, int64_t index)
{
    const params_t *params = &args->step.params;
    int64_t blocks = params->by_blocks.value;
    int nth = (int)(index % blocks);
    return batch_job(
        args, index / blocks,
        args->step.recipe.triangle
            ? triangle_block(nth, params)
            : mm_ref_order_block(args->step.recipe.order, nth, params->blocks_m, params->blocks_n));
}

static bool one_to_one(ref_job *job, const ref_args *args, int64_t group, int turn)
{
    *job = batch_nth(args, group);
    return turn == 0;
}

static bool cyclic(ref_job *job, const ref_args *args, int64_t group, int turn)
{
    const params_t *params = &args->step.params;
    int64_t index = turn * args->step.groups + group;
    *job = batch_nth(args, index);
    return index < layer_count(params) * params->by_blocks.value;
}

/* The parts of a block form a chain, so the caller takes all whole blocks before any part. */
static bool joined(ref_job *job, const ref_args *args, int64_t group, int turn)
{
    const shares_t *shares = &args->step.params.shares;
    int64_t index = turn * args->step.groups + group, span = shares->span.value;
    if (index < shares->whole) {
        *job = batch_nth(args, index);
        return true;
    }
    int64_t begin = group * shares->each.value,
            end = mm_min(begin + shares->each.value, shares->slabs);
    if (begin >= end)
        return false;
    int64_t block = begin / span + turn - shares->rounds, first = block * span;
    *job = batch_nth(args, shares->whole + block);
    job->k_begin = mm_max(begin - first, 0) * args->step.recipe.depth;
    job->k_end = mm_min((end - first) * args->step.recipe.depth, job->k_end);
    job->first = begin <= first;
    job->last = end >= first + span;
    return first < end;
}

/* A turn here is one team's product. */
static bool bundles(ref_job *job, const ref_args *args, int64_t group, int turn)
{
    int teams = args->step.recipe.teams;
    int64_t groups = args->step.groups, count = mm_ceil_div(args->step.params.batch, teams);
    int64_t each = mm_ceil_div(count, groups), bundle = turn / teams * groups + group;
    if (args->step.recipe.on_cpu)
        bundle = turn / teams < each ? group * each + turn / teams : count;
    int64_t member = bundle * teams + turn % teams;
    *job = batch_job(args, member, (ref_place){0, 0});
    return member < args->step.params.batch;
}

typedef struct {
    int first, count;
} span;

/* A late work-group's may be empty. */
static span span_of(int64_t nth, int64_t spans, int64_t length)
{
    int64_t most = mm_ceil_div(length, spans);
    int64_t first = mm_min(nth * most, length), end = mm_min(first + most, length);
    return (span){(int)first, (int)(end - first)};
}

static bool one_to_many(ref_job *job, const ref_args *args, int64_t group, int turn)
{
    const params_t *params = &args->step.params;
    int64_t down = params->spans_m, across = params->spans_n;
    span rows = span_of(group % down, down, params->blocks_m);
    span cols = span_of(group / down % across, across, params->blocks_n);
    span layers =
        span_of(group / down / across, args->step.groups / down / across, layer_count(params));
    int blocks = rows.count * cols.count;
    if (blocks == 0 || turn >= blocks * layers.count)
        return false;
    ref_place at =
        mm_ref_order_block(args->step.recipe.order, turn % blocks, rows.count, cols.count);
    *job = batch_job(args, layers.first + turn / blocks,
                     (ref_place){rows.first + at.row, cols.first + at.col});
    return true;
}

static bool (*const batches[MM_BATCH_END])(ref_job *, const ref_args *, int64_t group, int turn) = {
    [MM_BATCH_ONE_TO_ONE] = one_to_one, [MM_BATCH_ONE_TO_MANY] = one_to_many,
    [MM_BATCH_CYCLIC] = cyclic,         [MM_BATCH_JOINED] = joined,
    [MM_BATCH_BUNDLES] = bundles,
};

bool mm_ref_batch_has_twin(const mm_recipe *recipe)
{
    return batches[recipe->batch] && orders[recipe->order];
}

bool mm_ref_batch_next(ref_job *job, const ref_args *args, int64_t group, int turn)
{
    return batches[args->step.recipe.batch](job, args, group, turn);
}
