#include "lib/blueprint/steps.h"

#include "lib/base/arithmetic.h"
#include "lib/blueprint/tensor.h"

/* Regions of scratch, and the lines in them, start on cache lines. */
enum { LINE_BYTES = 128 };

/* What a work-group of the aligning step copies; see cl/step/align.cl. */
enum { ALIGN_ELEMENTS_EACH = 8 };

/* ---- Scratch: the tensor maps, then the copies of lhs and rhs, then the splits' sums ---- */

/* A batch of matrices in scratch, whose lines are dense. */
typedef struct {
    int64_t members, lines, length, bytes;
} packing;

static int64_t pitch_of(packing packed)
{
    return mm_round_up(packed.length, LINE_BYTES / packed.bytes);
}

/* A double, because what is too large may not fit an integer. */
static double bytes_of(packing packed)
{
    return (double)packed.members * (double)packed.lines *
           (double)(pitch_of(packed) * packed.bytes);
}

static packing copy_packing(const mm_blueprint *blueprint, int input)
{
    const mm_problem *problem = &blueprint->problem;
    const mm_tensor *tensor = input == MM_LHS ? &problem->lhs : &problem->rhs;
    bool k_major = blueprint->recipe.inputs[input].k_major;
    int64_t rows = blueprint->panel[input];
    int64_t members = tensor->batch_stride ? blueprint->panel_members : 1;
    return (packing){blueprint->aligns[input] ? members : 0, k_major ? rows : problem->k,
                     k_major ? problem->k : rows, mm_type_bytes(tensor->type)};
}

static bool out_runs_along_rows(const mm_blueprint *blueprint)
{
    return mm_runs_along_rows(&blueprint->problem.out, blueprint->problem.m);
}

/* The sums run the way that the output does. */
static packing sums_packing(const mm_blueprint *blueprint)
{
    bool along_rows = out_runs_along_rows(blueprint);
    return (packing){blueprint->splits > 1 ? blueprint->panel_members * blueprint->splits : 0,
                     blueprint->panel[along_rows ? MM_LHS : MM_RHS],
                     blueprint->panel[along_rows ? MM_RHS : MM_LHS],
                     mm_type_bytes(blueprint->recipe.output_type)};
}

static int64_t panel_jobs(const mm_blueprint *blueprint)
{
    return mm_ceil_div(blueprint->panel[MM_LHS], blueprint->block[MM_LHS]) *
           mm_ceil_div(blueprint->panel[MM_RHS], blueprint->block[MM_RHS]) *
           blueprint->panel_members;
}

/* No pass has more work-groups than this. */
static double most_groups(const mm_blueprint *blueprint)
{
    const int *spans = blueprint->choices.spans;
    if (blueprint->recipe.batch == MM_BATCH_ONE_TO_ONE)
        return (double)panel_jobs(blueprint) * blueprint->splits;
    return (double)mm_max(blueprint->residents, (int64_t)spans[MM_LHS] * spans[MM_RHS]);
}

static double maps_bytes(const mm_blueprint *blueprint)
{
    return mm_recipe_has_maps(&blueprint->recipe) ? most_groups(blueprint) * MM_MAPS_BYTES : 0;
}

static double scratch_bytes(const mm_blueprint *blueprint)
{
    return maps_bytes(blueprint) + bytes_of(copy_packing(blueprint, MM_LHS)) +
           bytes_of(copy_packing(blueprint, MM_RHS)) + bytes_of(sums_packing(blueprint));
}

/* ---- Panels ---- */

/* Halves the batch first, and then whichever side takes more. False if nothing can shrink. */
static bool shrink_panel(mm_blueprint *blueprint, bool for_copies)
{
    if (blueprint->panel_members > 1) {
        blueprint->panel_members = mm_ceil_div(blueprint->panel_members, 2);
        return true;
    }
    int64_t *panel = blueprint->panel, spare[2];
    for (int input = MM_LHS; input <= MM_RHS; input++) {
        /* Panels start on whole blocks and whole vectors. */
        int64_t grain = mm_round_up(16, blueprint->block[input]);
        grain *= grain % 16 ? 16 : 1;
        spare[input] = panel[input] - mm_round_up(mm_ceil_div(panel[input], 2), grain);
        if (for_copies && !blueprint->aligns[input])
            spare[input] = 0;
    }
    int input = spare[MM_LHS] >= spare[MM_RHS] ? MM_LHS : MM_RHS;
    panel[input] -= spare[input];
    return spare[input] > 0;
}

/* The engine's coordinates have 32 bits, and its strides 40. */
static bool maps_reach(const mm_blueprint *blueprint)
{
    const mm_problem *problem = &blueprint->problem;
    int64_t longest = mm_max(mm_max(problem->m, problem->n), problem->k), widest = 0;
    for (int input = MM_LHS; input <= MM_RHS; input++) {
        mm_tensor tensor = mm_input_tensor(problem, input);
        widest = mm_max(widest, mm_max(tensor.row_stride, tensor.col_stride));
        widest = mm_max(widest, tensor.batch_stride);
    }
    return problem->k > 0 && longest < 1 << 29 && widest < (int64_t)1 << 35;
}

int64_t mm_scratch_room(const mm_device *device)
{
    return mm_min(device->scratch_limit ? device->scratch_limit : MM_SCRATCH_BYTES,
                  device->max_allocation);
}

bool mm_steps_fit(mm_blueprint *blueprint, const mm_device *device, char *why)
{
    const mm_problem *problem = &blueprint->problem;
    blueprint->step_items = (int)mm_min(MM_STEP_ITEMS, device->max_work_items);
    blueprint->most_scratch_bytes = mm_scratch_room(device);
    double room = (double)blueprint->most_scratch_bytes;
    if (mm_recipe_has_maps(&blueprint->recipe) && !maps_reach(blueprint))
        return mm_refuse(why, "a tensor map needs extents from 1 to 2^29 and strides below 2^35");
    blueprint->panel[MM_LHS] = problem->m;
    blueprint->panel[MM_RHS] = problem->n;
    blueprint->panel_members = problem->batch;

    /* Some devices number a launch's work-items with 32 bits, and kernels so number its jobs. */
    double most_jobs = (double)INT32_MAX / mm_recipe_work_items(&blueprint->recipe);
    while ((double)panel_jobs(blueprint) * blueprint->splits > most_jobs)
        if (!shrink_panel(blueprint, false))
            return mm_refuse(why, "%d splits are too many for one launch", blueprint->splits);
    while (scratch_bytes(blueprint) > room) {
        bool for_copies = bytes_of(sums_packing(blueprint)) + maps_bytes(blueprint) <= room / 2;
        if (!shrink_panel(blueprint, for_copies))
            return mm_refuse(why, "needs %.0f bytes of scratch, handle has %.0f",
                             scratch_bytes(blueprint), room);
    }
    blueprint->scratch_bytes = (int64_t)scratch_bytes(blueprint);
    return true;
}

int64_t mm_pass_count(const mm_blueprint *blueprint)
{
    const mm_problem *problem = &blueprint->problem;
    return mm_ceil_div(problem->m, blueprint->panel[MM_LHS]) *
           mm_ceil_div(problem->n, blueprint->panel[MM_RHS]) *
           mm_ceil_div(problem->batch, blueprint->panel_members);
}

static mm_problem panel_problem(const mm_blueprint *blueprint, int64_t pass)
{
    mm_problem part = blueprint->problem;
    int64_t down = mm_ceil_div(part.m, blueprint->panel[MM_LHS]);
    int64_t across = mm_ceil_div(part.n, blueprint->panel[MM_RHS]);
    int64_t row = pass % down * blueprint->panel[MM_LHS];
    int64_t col = pass / down % across * blueprint->panel[MM_RHS];
    int64_t member = pass / down / across * blueprint->panel_members;
    part.m = mm_min(part.m - row, blueprint->panel[MM_LHS]);
    part.n = mm_min(part.n - col, blueprint->panel[MM_RHS]);
    part.batch = mm_min(part.batch - member, blueprint->panel_members);
    part.lhs.offset += member * part.lhs.batch_stride + row * part.lhs.row_stride;
    part.rhs.offset += member * part.rhs.batch_stride + col * part.rhs.col_stride;
    part.out.offset +=
        member * part.out.batch_stride + row * part.out.row_stride + col * part.out.col_stride;
    return part;
}

/* ---- Steps ---- */

static view_t view_of(mm_tensor tensor)
{
    return (view_t){tensor.offset, tensor.buffer_length, tensor.batch_stride, tensor.row_stride,
                    tensor.col_stride};
}

static view_t turned(view_t view, bool turn)
{
    return turn ? (view_t){view.offset, view.buffer_length, view.batch_stride, view.col_stride,
                           view.row_stride}
                : view;
}

/* The view of lines by their length, at *used bytes into scratch, which it advances. */
static view_t take_scratch(const mm_blueprint *blueprint, packing packed, int64_t *used)
{
    view_t view = {*used / packed.bytes, blueprint->scratch_bytes / packed.bytes,
                   packed.members > 1 ? packed.lines * pitch_of(packed) : 0, pitch_of(packed), 1};
    *used += (int64_t)bytes_of(packed);
    return view;
}

static mm_recipe step_recipe(const mm_blueprint *blueprint, int step, mm_type from, mm_type to)
{
    return (mm_recipe){.step = step,
                       .input_type = (int)from,
                       .stage_type = (int)from,
                       .acc_type = (int)mm_type_sum(from),
                       .output_type = (int)to,
                       .run = 1,
                       .partitions = {1, blueprint->step_items},
                       .on_cpu = blueprint->recipe.on_cpu};
}

/* Makes the step that copies an input, and points the product at the copy. */
static void divert_input(mm_step *copy, mm_step *product, const mm_blueprint *blueprint, int input,
                         int64_t *used)
{
    params_t *whole = &product->params;
    view_t *view = input == MM_LHS ? &whole->lhs_view : &whole->rhs_view;
    mm_place *place = input == MM_LHS ? &product->lhs : &product->rhs;
    bool turn = !blueprint->recipe.inputs[input].k_major;
    int64_t rows = input == MM_LHS ? whole->m : whole->n;
    mm_type type = blueprint->problem.lhs.type;
    *copy = (mm_step){
        .recipe = step_recipe(blueprint, MM_STEP_ALIGN, type, type),
        .params = {.m = turn ? whole->k : rows,
                   .n = turn ? rows : whole->k,
                   .batch = view->batch_stride ? whole->batch : 1,
                   .lhs_view = turned(*view, turn),
                   .out_view = take_scratch(blueprint, copy_packing(blueprint, input), used),
                   .block_n = ALIGN_ELEMENTS_EACH * blueprint->step_items},
        .lhs = *place,
        .rhs = MM_IN_NOTHING,
        .out = MM_IN_SCRATCH};
    copy->params.blocks_n = (int)mm_ceil_div(copy->params.n, copy->params.block_n);
    copy->groups = copy->params.batch * copy->params.m * copy->params.blocks_n;
    *view = turned(copy->params.out_view, turn);
    *place = MM_IN_SCRATCH;
}

/* Makes the step that adds the splits, and points the product at their sums. */
static void divert_output(mm_step *finish, mm_step *product, const mm_blueprint *blueprint,
                          int64_t *used)
{
    params_t *whole = &product->params;
    bool turn = !out_runs_along_rows(blueprint);
    view_t sums = take_scratch(blueprint, sums_packing(blueprint), used);
    whole->split_stride = sums.batch_stride;
    sums.batch_stride *= whole->splits;
    *finish =
        (mm_step){.recipe = step_recipe(blueprint, MM_STEP_FINISH, product->recipe.output_type,
                                        blueprint->problem.out.type),
                  .params = {.m = turn ? whole->n : whole->m,
                             .n = turn ? whole->m : whole->n,
                             .batch = whole->batch,
                             .lhs_view = sums,
                             .out_view = turned(whole->out_view, turn),
                             .split_stride = whole->split_stride,
                             .splits = whole->splits},
                  .alpha = product->alpha,
                  .beta = product->beta,
                  .lhs = MM_IN_SCRATCH,
                  .rhs = MM_IN_NOTHING,
                  .out = MM_IN_OUT,
                  .groups = mm_ceil_div(whole->m * whole->n * whole->batch, blueprint->step_items)};
    whole->out_view = turned(sums, turn);
    whole->out_vectors = !turn;
    product->alpha = (mm_value){1, 0};
    product->beta = (mm_value){0, 0};
    product->out = MM_IN_SCRATCH;
}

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

static bool has_out_vectors(const mm_problem *part, const mm_recipe *recipe)
{
    int width = recipe->writer == MM_WRITER_BULK ? 16 / mm_type_bytes(part->out.type) : recipe->run;
    return part->out.col_stride == 1 &&
           (recipe->on_cpu || mm_is_aligned(&part->out, part->m, width));
}

static mm_step product_step(const mm_blueprint *blueprint, const mm_problem *part)
{
    mm_step step = {
        .recipe = blueprint->recipe,
        .params = {.m = part->m,
                   .n = part->n,
                   .k = part->k,
                   .batch = part->batch,
                   .lhs_view = view_of(mm_input_tensor(part, MM_LHS)),
                   .rhs_view = view_of(mm_input_tensor(part, MM_RHS)),
                   .out_view = view_of(part->out),
                   .split_depth = blueprint->split_depth,
                   .splits = blueprint->splits,
                   .block_m = blueprint->block[MM_LHS],
                   .block_n = blueprint->block[MM_RHS],
                   .blocks_m = (int)mm_ceil_div(part->m, blueprint->block[MM_LHS]),
                   .blocks_n = (int)mm_ceil_div(part->n, blueprint->block[MM_RHS]),
                   .out_vectors = has_out_vectors(part, &blueprint->recipe)},
        .alpha = part->alpha,
        .beta = part->beta,
        .lhs = MM_IN_LHS,
        .rhs = MM_IN_RHS,
        .out = MM_IN_OUT,
    };
    params_t *params = &step.params;
    step.groups = (int64_t)params->blocks_m * params->blocks_n * params->batch * params->splits;
    if (step.recipe.batch == MM_BATCH_CYCLIC)
        step.groups = mm_min(step.groups, blueprint->residents);
    else if (step.recipe.batch == MM_BATCH_ONE_TO_MANY)
        step.groups = spread_spans(params, blueprint);
    return step;
}

int mm_pass_steps(mm_step steps[MM_MOST_STEPS], const mm_blueprint *blueprint, int64_t pass)
{
    mm_problem part = panel_problem(blueprint, pass);
    mm_step product = product_step(blueprint, &part);
    int64_t used = (int64_t)maps_bytes(blueprint);
    int count = 0;
    for (int input = MM_LHS; input <= MM_RHS; input++)
        if (blueprint->aligns[input])
            divert_input(&steps[count++], &product, blueprint, input, &used);
    if (blueprint->splits > 1)
        divert_output(&steps[count + 1], &product, blueprint, &used);
    /* A sweep's blocks start anywhere. */
    if (product.recipe.global == MM_GLOBAL_SWEEP && !product.recipe.on_cpu)
        product.params.out_vectors = false;
    steps[count] = product;
    return count + 1 + (blueprint->splits > 1);
}
