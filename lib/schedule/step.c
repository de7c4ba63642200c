#include "lib/schedule/step.h"

#include "lib/base/arithmetic.h"
#include "lib/kernel/shares.h"
#include "lib/kernel/tensor.h"
#include "lib/kernel/triangle.h"

#include <string.h>

_Static_assert((int)FOLDS == MM_ROLES && (int)FOLD_OUT == MM_ROLE_OUT &&
                   (int)FOLD_SOURCE == MM_ROLE_SOURCE && (int)FOLD_AXES == MM_BATCH_AXES &&
                   SIDE_RHS_SCALES - SIDE_SOURCE == MM_ROLE_RHS_SCALES - MM_ROLE_SOURCE,
               "folds and sides come in the order of the roles");
_Static_assert(sizeof(user_t) == sizeof(mm_fusion_run) && (int)USER_BUFFERS == MM_USER_BUFFERS,
               "a kernel gets what a run gave");

view_t mm_kernel_view(mm_view view)
{
    return (view_t){view.offset, view.buffer_length, view.batch_stride, view.row_stride,
                    view.col_stride};
}

mm_recipe mm_step_recipe(const mm_blueprint *blueprint, int kernel, mm_type from, mm_type to)
{
    return (mm_recipe){.step = kernel,
                       .input_type = (int)from,
                       .stage_type = (int)from,
                       .acc_type = (int)mm_type_sum(from),
                       .output_type = (int)to,
                       .run = 1,
                       .partitions = {1, blueprint->step_items},
                       .on_cpu = blueprint->recipe.on_cpu,
                       .extras.gated = blueprint->recipe.extras.gated};
}

void mm_step_bind(mm_step *step, const mm_problem *problem)
{
    *step = (mm_step){
        .params = {.m = problem->m,
                   .n = problem->n,
                   .k = problem->k,
                   .batch = problem->batch,
                   .triangle = mm_kernel_triangle(&problem->out)},
        .alpha = problem->alpha,
        .beta = problem->beta,
        .extras = {.origin = {problem->origin.member, problem->origin.row, problem->origin.col},
                   .scale_blocks = {problem->scale_block[MM_LHS], problem->scale_block[MM_RHS]}}};
    extras_t *extras = &step->extras;
    view_t *views[MM_ROLES] = {&step->params.lhs_view,        &step->params.rhs_view,
                               &step->params.out_view,        &extras->source_view,
                               &extras->scales_views[MM_LHS], &extras->scales_views[MM_RHS]};
    for (mm_role role = 0; role < MM_ROLES; role++) {
        const mm_view *view = &problem->operands[role];
        if (!view->type)
            continue;
        /* Kernels see rhs as n by k, so that the same code serves both inputs. */
        *views[role] = mm_kernel_view(
            mm_transposed_if(role == MM_ROLE_RHS || role == MM_ROLE_RHS_SCALES, *view));
        step->memories[role <= MM_ROLE_OUT ? role : MM_ARG_SIDE + role - MM_ROLE_SOURCE] =
            view->memory;
        memcpy(&extras->folds[role], &view->fold, sizeof(fold_t));
    }
    step->memories[MM_ARG_WORKSPACE] = MM_IN_WORKSPACE;
    for (int side = SIDE_GEOMETRY; side < SIDES; side++)
        step->memories[MM_ARG_SIDE + side] = MM_IN_GEOMETRY + side - SIDE_GEOMETRY;
    memcpy(extras->batch_extents, problem->batch_extents, sizeof extras->batch_extents);
    memcpy(&extras->user, &problem->fusion_run, sizeof extras->user);
    const mm_gate *gate = &problem->gate;
    extras->gate = (gate_t){gate->any,
                            gate->first,
                            gate->strides.member,
                            gate->strides.row,
                            gate->strides.col,
                            divisor_of((unsigned)gate->members),
                            divisor_of((unsigned)gate->sharers),
                            gate->first_bit,
                            gate->bits,
                            gate->moduli};
}

static int64_t cut_into_blocks(params_t *params, int block_rows, int block_cols)
{
    params->block_m = block_rows;
    params->block_n = block_cols;
    params->blocks_m = (int)mm_ceil_div(params->m, block_rows);
    params->blocks_n = (int)mm_ceil_div(params->n, block_cols);
    return params->batch * params->blocks_m * params->blocks_n;
}

mm_step mm_copy_step(const mm_blueprint *blueprint, int kernel, mm_view to, mm_view from,
                     int block_rows, int block_cols)
{
    const mm_problem *whole = &blueprint->problem;
    mm_problem copy = {.m = from.rows,
                       .n = from.cols,
                       .batch = to.batch_stride ? from.members : 1,
                       .operands = {[MM_ROLE_LHS] = from, [MM_ROLE_OUT] = to},
                       .fusion_run = whole->fusion_run,
                       .gate = whole->gate,
                       .origin.member = whole->origin.member};
    memcpy(copy.batch_extents, whole->batch_extents, sizeof copy.batch_extents);
    mm_step step;
    mm_step_bind(&step, &copy);
    step.recipe = mm_step_recipe(blueprint, kernel, from.type, to.type);
    step.recipe.extras.batch_axes = from.fold.places ? whole->batch_axes : 0;
    step.groups = cut_into_blocks(&step.params, block_rows, block_cols);
    return step;
}

mm_step mm_sum_step(const mm_blueprint *blueprint, const mm_problem *problem, int count,
                    int64_t stride)
{
    mm_step step;
    mm_step_bind(&step, problem);
    step.recipe = mm_step_recipe(blueprint, MM_STEP_FINISH, problem->lhs.type, problem->out.type);
    step.recipe.triangle = blueprint->recipe.triangle;
    step.recipe.extras.source_type = (int)problem->source.type;
    step.recipe.extras.batch_axes = problem->batch_axes;
    if (problem->fusion.writes)
        step.recipe.extras.user = (mm_fusion){
            .text = problem->fusion.text, .writes = true, .transposed = problem->fusion.transposed};
    step.params.splits = count;
    step.params.split_stride = stride;
    step.groups = mm_ceil_div(problem->m * problem->n * problem->batch, blueprint->step_items);
    return step;
}

/* ---- The product ---- */

/* Spans that nobody chose are as many as run at once, in a grid that is near a square. */
static int64_t spread_spans(params_t *params, const mm_blueprint *blueprint)
{
    const int *chosen = blueprint->choices.spans;
    int64_t residents = blueprint->residents, side = 1;
    while ((side + 1) * (side + 1) <= residents)
        side++;
    int64_t down = mm_min(params->blocks_m, mm_max(side, residents / params->blocks_n));
    params->spans_m = chosen[MM_LHS] ? chosen[MM_LHS] : (int)down;
    params->spans_n =
        chosen[MM_RHS] ? chosen[MM_RHS] : (int)mm_min(params->blocks_n, residents / down);
    int64_t spans = (int64_t)params->spans_m * params->spans_n;
    return spans * mm_max(1, mm_min(params->batch * params->splits, residents / spans));
}

static bool has_out_vectors(const mm_problem *problem, const mm_recipe *recipe)
{
    const mm_view *out = &problem->out;
    int width =
        mm_writers[recipe->writer].stages_rows ? 16 / mm_type_bytes(out->type) : recipe->run;
    /* A packed bundle is one line. */
    if (recipe->small.out_packed) {
        mm_view bundles = *out;
        bundles.batch_stride *= recipe->teams;
        return recipe->on_cpu || mm_is_aligned(&bundles, 1, width);
    }
    /* A sweep's blocks start anywhere, and only a CPU takes vectors from anywhere. */
    return out->col_stride == 1 && (recipe->on_cpu || (recipe->global != MM_GLOBAL_SWEEP &&
                                                       mm_is_aligned(out, problem->m, width)));
}

static int64_t share_blocks(mm_step *step, const mm_blueprint *blueprint, int64_t blocks)
{
    mm_shares shares = mm_blueprint_shares(blueprint, blocks);
    step->params.shares = (shares_t){.whole = (unsigned)shares.whole};
    if (shares.shared) {
        step->params.shares = (shares_t){.whole = (unsigned)shares.whole,
                                         .rounds = (unsigned)(shares.whole / shares.groups),
                                         .slabs = (unsigned)(shares.shared * shares.span),
                                         .span = divisor_of((unsigned)shares.span),
                                         .each = divisor_of((unsigned)shares.each)};
        step->memories[MM_ARG_COUNTERS] = MM_IN_COUNTERS;
    }
    return shares.groups;
}

void mm_product_step(mm_step *step, const mm_blueprint *blueprint)
{
    const mm_recipe *recipe = &blueprint->recipe;
    params_t *params = &step->params;
    mm_step_bind(step, &blueprint->problem);
    step->recipe = *recipe;
    params->splits = blueprint->splits;
    params->split_depth = blueprint->split_depth;
    params->split_stride = blueprint->split_stride;
    params->out_vectors = has_out_vectors(&blueprint->problem, recipe);
    params->out_elements = mm_is_aligned(&blueprint->problem.out, 1, 1);
    cut_into_blocks(params, blueprint->block[MM_LHS], blueprint->block[MM_RHS]);
    int64_t blocks = mm_output_blocks(&blueprint->problem, params->block_m, params->block_n);
    step->groups = blocks * params->batch * params->splits;
    params->grid = grid_of((unsigned)params->blocks_m, (unsigned)params->blocks_n);
    if (recipe->triangle)
        params->bands = mm_triangle_bands(params);
    params->by_blocks = divisor_of((unsigned)blocks);
    params->by_splits = divisor_of((unsigned)params->splits);
    if (recipe->batch == MM_BATCH_JOINED)
        step->groups = share_blocks(step, blueprint, step->groups);
    else if (recipe->batch == MM_BATCH_BUNDLES)
        step->groups = mm_min(mm_ceil_div(params->batch, recipe->teams), blueprint->residents);
    else if (recipe->batch == MM_BATCH_CYCLIC)
        step->groups = mm_min(step->groups, blueprint->residents);
    else if (recipe->batch == MM_BATCH_ONE_TO_MANY)
        step->groups = spread_spans(params, blueprint);
}

void mm_scalars_as_bits(index_t bits[2][2], mm_type type, mm_value alpha, mm_value beta)
{
    const double parts[] = {alpha.re, alpha.im, beta.re, beta.im};
    for (int i = 0; i < MM_COUNT(parts); i++) {
        float single = (float)parts[i];
        int32_t narrow;
        memcpy(&narrow, &single, sizeof narrow);
        bits[i / 2][i % 2] = narrow;
        if (mm_type_real(type) == MM_F64)
            memcpy(&bits[i / 2][i % 2], &parts[i], sizeof parts[i]);
    }
}
