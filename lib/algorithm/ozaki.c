/* The Ozaki scheme II: f64, f32 and complex products from exact int8 products, on the blocks of the
 * output where a certificate proves that accurate, and the native product on the others. Every step
 * is enqueued, and words on the device gate what each does. docs/ozaki.md has the method and the
 * proof, and cl/ozaki the kernels. */
#include "lib/algorithm/algorithm.h"

#include "lib/base/error.h"
#include "lib/choose/ozaki.h"
#include "lib/kernel/moduli.h"
#include "lib/kernel/tensor.h"
#include "lib/kernel/triangle.h"

#include <string.h>

_Static_assert((int)STRIP == GATE_SIDE && sizeof(ozaki_t) <= MM_MOST_OWN_BYTES,
               "blocks are those of a gate, and the arguments fit a step");

/* ---- Choosing ---- */

static bool is_plain(const mm_problem *problem)
{
    mm_type type = problem->lhs.type, real = mm_type_real(type);
    return (real == MM_F32 || real == MM_F64) && problem->rhs.type == type &&
           problem->out.type == type && (!problem->source.type || problem->source.type == type) &&
           !problem->scales[MM_LHS].type && !problem->scales[MM_RHS].type &&
           !problem->fusion.text && !problem->listing.is_listed && !problem->batch_axes;
}

/* Beyond Hopper the int8 kernels' rates are guesses, which only slow f64 units leave no doubt. */
static bool may_gain(const mm_problem *problem, const mm_device *device)
{
    double work = (double)problem->m * (double)problem->n * (double)problem->k;
    bool is_slow = mm_type_real(problem->lhs.type) == MM_F64 && !device->fast_f64;
    /* On Hopper, less work ends before the scheme's launches would. */
    if (device->has_sm90a)
        return work >= 1 << 21 && work * (double)problem->batch >= 1 << 27;
    return work >= 1 << 21 && is_slow && device->units != MM_UNITS_NONE;
}

static bool is_demanded(const mm_problem *problem)
{
    return problem->ozaki == MM_OZAKI_ALWAYS || problem->algorithm;
}

static bool applies(const mm_task *task, char *why)
{
    const mm_problem *problem = task->problem;
    if (!problem->algorithm &&
        (problem->ozaki == MM_OZAKI_OFF || !mm_choices_are_open(task->forced)))
        return mm_refuse(why, "the Ozaki scheme is off");
    if (!is_plain(problem) || problem->k == 0 || mm_max(problem->m, problem->n) > 1 << 30)
        return mm_refuse(why, "algorithm=ozaki needs a plain product of f32, f64, c64 or c128, "
                              "with some values of k and up to 2^30 rows and columns");
    if (task->device->max_work_items < OZAKI_ITEMS)
        return mm_refuse(why, "algorithm=ozaki needs %d work-items", OZAKI_ITEMS);
    return is_demanded(problem) || may_gain(problem, task->device);
}

/* The int8 product of two inputs' planes. */
static mm_problem product_of(mm_view sums, mm_view lhs, mm_view rhs, bool adds, mm_gate gate)
{
    mm_problem product =
        mm_problem_of(sums, (mm_value){1, 0}, lhs, mm_transposed(rhs), (mm_value){adds, 0});
    product.gate = gate;
    return product;
}

static double time_in(int64_t room, const mm_task *task, const mm_problem *problem, char *why)
{
    mm_ozaki_sizes sizes;
    if (!mm_ozaki_fit(&sizes, problem, room)) {
        mm_refuse(why, "algorithm=ozaki needs more than %.0f bytes of workspace", (double)room);
        return INFINITY;
    }
    mm_type type = problem->lhs.type;
    int64_t planes = sizes.members * mm_usual_moduli(type) * mm_type_parts(type);
    int64_t m = sizes.residues.rows[MM_LHS], n = sizes.residues.rows[MM_RHS];
    int64_t k = mm_round_up(sizes.residues.k, CONVERT_DEPTH);
    mm_problem product = product_of(
        mm_workspace_view(MM_I8, planes, m, n), mm_workspace_view(MM_I8, planes, m, k),
        mm_workspace_view(MM_I8, planes, n, k), false, (mm_gate){.bits = 1, .moduli = 1});
    mm_blueprint inner;
    char reason[MM_TEXT_SIZE];
    if (mm_blueprint_choose(&inner, &product, task->device, task->forced, reason))
        return mm_ozaki_time(&sizes, problem, task->device, inner.time);
    mm_refuse(why, "%s", reason);
    return INFINITY;
}

static double cost(mm_blueprint *blueprint, const mm_task *task, char *why)
{
    const mm_problem *problem = task->problem;
    const mm_device *device = task->device;
    *blueprint = mm_blueprint_of_job(&mm_ozaki_algorithm, task);
    blueprint->choices = *task->forced;
    blueprint->choices.swap = mm_runs_along_rows(&problem->out, problem->m) ? MM_NO : MM_YES;
    if (blueprint->choices.swap == MM_YES)
        blueprint->problem = mm_transposed_problem(problem);
    blueprint->recipe = (mm_recipe){.step = MM_STEP_OZAKI_REBUILD,
                                    .input_type = (int)problem->lhs.type,
                                    .output_type = (int)problem->lhs.type,
                                    .partitions = {1, OZAKI_ITEMS},
                                    .on_cpu = device->is_cpu,
                                    .has_ptx = device->sm >= 70};
    blueprint->residents = mm_min(48L * device->compute_units,
                                  device->is_cpu ? MM_NARROW_GRID / OZAKI_ITEMS : INT32_MAX);
    blueprint->most_workspace_bytes = mm_ozaki_room(device);

    mm_ozaki_sizes sizes;
    bool fits = mm_ozaki_fit(&sizes, &blueprint->problem, blueprint->most_workspace_bytes);
    if (fits && sizes.chunk < problem->k && problem->out.write_only) {
        mm_refuse(why,
                  "algorithm=ozaki cannot keep the sums of so long a k in a write-only buffer");
        return INFINITY;
    }
    /* No limit from the other algorithms' default up may change the choice, and so the bits. */
    mm_device unlimited = *device;
    if (fits && device->workspace_limit >= MM_WORKSPACE_BYTES)
        unlimited.workspace_limit = 0;
    double time = time_in(mm_ozaki_room(&unlimited), task, &blueprint->problem, why);
    /* The margin is for the model's error, and for data that needs more than the usual. */
    return time == INFINITY ? time : is_demanded(problem) ? 0 : 1.07 * time;
}

/* ---- Emitting ---- */

/* One chunk of k of some members. */
typedef struct {
    mm_builder *b;
    const mm_blueprint *blueprint;
    mm_problem problem;
    ozaki_t own;
    mm_gate gate;
} round_t;

static void launch(const round_t *r, int kernel, int64_t tiles)
{
    const mm_problem *problem = &r->problem;
    mm_step step = {.recipe = r->blueprint->recipe,
                    .groups = mm_min(tiles, r->blueprint->residents),
                    .memories = {MM_IN_WORKSPACE, problem->lhs.memory, problem->rhs.memory}};
    step.recipe.step = kernel;
    if (kernel == MM_STEP_OZAKI_REBUILD) {
        step.memories[1] = (problem->source.type ? problem->source : problem->out).memory;
        step.memories[2] = problem->out.memory;
        step.recipe.triangle = problem->out.triangle != MM_FULL;
    }
    memcpy(step.own, &r->own, sizeof r->own);
    mm_builder_step(r->b, &step);
}

/* Launches a kernel whose tiles are so many rows of a block of the panel. */
static void launch_on_blocks(round_t *r, int kernel, int rows)
{
    const ozaki_input_t *inputs = r->own.inputs;
    r->own.tiles = (unsigned)(r->own.members * mm_ceil_div(inputs[MM_LHS].count, rows) *
                              strips_of(inputs[MM_RHS].count));
    launch(r, kernel, r->own.tiles);
}

/* Reserves the records and the words, which last through the round. */
static void open_round(round_t *r)
{
    const mm_problem *problem = &r->problem;
    ozaki_t *own = &r->own;
    int64_t members = problem->batch, words = 1 + members * mm_ozaki_words(problem);
    *own =
        (ozaki_t){.out = mm_kernel_view(problem->out),
                  .source = mm_kernel_view(problem->source.type ? problem->source : problem->out),
                  .any = mm_reserve_bytes(r->b, words * (int64_t)sizeof(unsigned)),
                  .triangle = mm_kernel_triangle(&problem->out),
                  .members = (int)members,
                  .k = (int)problem->k,
                  .least_level = mm_least_level(problem->lhs.type, problem->k, problem->cancels),
                  .tiles = (unsigned)words};
    own->blocks = own->any + (int64_t)sizeof(unsigned);
    for (int input = MM_LHS; input <= MM_RHS; input++) {
        mm_view view = mm_input_view(problem, input);
        own->inputs[input] = (ozaki_input_t){
            .view = mm_kernel_view(view),
            .records = mm_reserve_bytes(r->b, members * view.rows * (int64_t)sizeof(row_t)),
            .strips = own->blocks,
            .rows = (int)view.rows,
            .count = (int)view.rows,
            .conjugate = view.conjugate};
        own->blocks += members * strips_of((int)view.rows) * (int64_t)sizeof(strip_t);
    }
    mm_scalars_as_bits(own->scalars, problem->out.type, problem->alpha, problem->beta);
    int64_t across = strips_of((int)problem->n);
    r->gate = (mm_gate){.any = own->any / (int64_t)sizeof(unsigned),
                        .first = own->blocks / (int64_t)sizeof(unsigned),
                        .strides = {strips_of((int)problem->m) * across, across, 1},
                        .members = (int)members,
                        .sharers = (int)members,
                        .bits = 1};
}

/* Rows that are long, and that run along k or are few, get more lanes. */
static void survey(round_t *r)
{
    const mm_problem *whole = &r->blueprint->problem;
    bool are_few = (double)(whole->m + whole->n) * (double)whole->batch < 8192;
    for (ozaki_input_t *input = r->own.inputs; input < r->own.inputs + 2; input++) {
        bool k_major = input->view.col_stride <= input->view.row_stride;
        input->lanes = r->own.k >= (are_few ? 1024 : 4096) && (are_few || k_major) ? 32 : 8;
        input->tiles =
            (unsigned)(r->own.members * mm_ceil_div(input->rows, OZAKI_ITEMS / input->lanes));
    }
    launch(r, MM_STEP_OZAKI_SURVEY, r->own.inputs[MM_LHS].tiles + r->own.inputs[MM_RHS].tiles);
}

/* Converts the panel of each input that `stale` names. */
static void convert(round_t *r, const bool stale[2])
{
    int64_t tiles = 0, lines = mm_ceil_div(r->own.k_count, CONVERT_DEPTH);
    int down = STRIP / convert_rows(mm_type_parts(r->problem.lhs.type));
    for (int input = MM_LHS; input <= MM_RHS; input++) {
        ozaki_input_t *side = &r->own.inputs[input];
        side->tiles =
            stale[input] * (unsigned)(lines * r->own.members * strips_of(side->count) * down);
        tiles += side->tiles;
    }
    launch(r, MM_STEP_OZAKI_CONVERT, tiles);
}

/* The gate alone would skip the same blocks. But work-groups that skip unequal numbers of them
 * drift apart, and no longer share their inputs in the cache. */
static void keep_to_triangle(mm_problem *product, mm_view out)
{
    out = mm_block(out, product->origin.row, product->origin.col, product->m, product->n);
    if (out.triangle) {
        product->out = mm_structured(product->out, MM_TRIANGULAR, out.triangle);
        product->out.diagonal = out.diagonal;
    }
}

/* For each panel: converts, multiplies, and hands the sums to `kernel`. */
static void multiply(round_t *r, mm_ozaki_panel panel, mm_gate gate, int kernel, int kernel_rows)
{
    mm_builder *b = r->b;
    ozaki_t *own = &r->own;
    int64_t used = b->used, planes = (int64_t)gate.bits * gate.sharers;
    mm_view sums = mm_reserve(b, MM_I8, planes, panel.rows[MM_LHS], panel.rows[MM_RHS]), inputs[2];
    own->sums = mm_kernel_view(sums);
    for (int input = MM_LHS; input <= MM_RHS; input++) {
        inputs[input] = mm_reserve(b, MM_I8, planes, panel.rows[input], panel.k);
        own->inputs[input].planes = mm_kernel_view(inputs[input]);
        own->inputs[input].first = -1;
    }
    mm_choices forced = r->blueprint->choices;
    forced.swap = 0;
    mm_panel_walk walk = {.size = {own->members, panel.rows[MM_LHS], panel.rows[MM_RHS]}};
    while (mm_next_panel(&walk, b, &r->problem)) {
        int64_t firsts[] = {walk.first.row, walk.first.col}, m = walk.extent.row,
                n = walk.extent.col;
        bool stale[2];
        for (int input = MM_LHS; input <= MM_RHS; input++) {
            stale[input] = panel.k < own->k || own->inputs[input].first != firsts[input];
            own->inputs[input].first = (int)firsts[input];
            own->inputs[input].count = (int)(input == MM_LHS ? m : n);
        }
        for (own->k_first = 0; own->k_first < own->k; own->k_first += (int)panel.k) {
            own->k_count = (int)mm_min(panel.k, own->k - own->k_first);
            convert(r, stale);
            int64_t k = mm_round_up(own->k_count, CONVERT_DEPTH);
            mm_problem product =
                product_of(mm_block(sums, 0, 0, m, n), mm_block(inputs[MM_LHS], 0, 0, m, k),
                           mm_block(inputs[MM_RHS], 0, 0, n, k), own->k_first > 0, gate);
            product.origin = walk.first;
            /* The certificate reads whole blocks of magnitudes. */
            if (!own->of_magnitudes)
                keep_to_triangle(&product, r->problem.out);
            mm_product(b, &product, &forced);
        }
        launch_on_blocks(r, kernel, kernel_rows);
    }
    b->used = used;
}

/* The native kernel was chosen without regard to the workspace that is left, so that it gives the
 * same bits in any. Only a limit of the user's that is too low for it has another chosen. */
static void multiply_natively(const round_t *r, mm_blueprint native)
{
    mm_builder *b = r->b;
    mm_problem problem = r->problem;
    problem.gate = r->gate;
    problem.gate.first_bit = BIT_NATIVE;
    native.problem = native.choices.swap == MM_YES ? mm_transposed_problem(&problem) : problem;
    char why[MM_TEXT_SIZE];
    if (mm_panels_fit_in(&native, mm_min(mm_room_left(b), native.most_workspace_bytes), why))
        mm_emit(b, &native);
    else if (!mm_is_short(b))
        mm_product(b, &problem, &(mm_choices){.splits = 1, .align = MM_NO});
    else
        mm_builder_fail(b, mm_fail(CLMM_OUT_OF_MEMORY, "the native product %s", why));
}

static void emit_round(round_t *r, const mm_ozaki_sizes *sizes, const mm_blueprint *native)
{
    int parts = mm_type_parts(r->problem.lhs.type);
    int64_t used = r->b->used;
    open_round(r);
    survey(r);
    launch_on_blocks(r, MM_STEP_OZAKI_CERTIFY, SCREEN_ROWS);

    mm_gate gate = r->gate;
    gate.moduli = parts;
    gate.first_bit = BIT_DOUBT;
    r->own.of_magnitudes = true;
    multiply(r, sizes->magnitudes, gate, MM_STEP_OZAKI_CERTIFY, CERTIFY_ROWS);
    r->own.of_magnitudes = false;
    r->own.tiles = (unsigned)r->own.members;
    launch(r, MM_STEP_OZAKI_SETTLE, r->own.tiles);

    gate.first_bit = 0;
    gate.bits = mm_ozaki_planes(r->problem.lhs.type) / parts;
    gate.sharers *= parts;
    multiply(r, sizes->residues, gate, MM_STEP_OZAKI_REBUILD, rebuild_rows(parts));
    multiply_natively(r, *native);
    r->b->used = used;
}

/* Later chunks add to the output. */
static mm_problem chunk_of(const mm_problem *whole, int64_t first, int64_t most)
{
    mm_problem chunk = *whole;
    chunk.k = mm_min(most, whole->k - first);
    chunk.lhs = mm_block(whole->lhs, 0, first, whole->m, chunk.k);
    chunk.rhs = mm_block(whole->rhs, first, 0, chunk.k, whole->n);
    chunk.algorithm = NULL;
    chunk.ozaki = MM_OZAKI_OFF;
    chunk.precision = MM_PRECISION_FULL;
    chunk.gate.bits = 1;
    if (first > 0) {
        chunk.source = (mm_view){0};
        chunk.beta = (mm_value){1, 0};
    }
    return chunk;
}

static void emit(mm_builder *b, const mm_blueprint *blueprint)
{
    const mm_problem *whole = &blueprint->problem;
    mm_ozaki_sizes sizes;
    if (!mm_ozaki_fit(&sizes, whole, mm_room_left(b))) {
        mm_builder_fail(b,
                        mm_fail(CLMM_OUT_OF_MEMORY, "the Ozaki scheme has too little workspace"));
        return;
    }
    for (int64_t first = 0; first < whole->k && b->status == CLMM_SUCCESS; first += sizes.chunk) {
        mm_problem chunk = chunk_of(whole, first, sizes.chunk);
        mm_blueprint native;
        b->status = b->chooser.choose(&native, b->chooser.state, &chunk, 0, NULL);
        mm_panel_walk walk = {.size = {sizes.members, whole->m, whole->n}};
        while (mm_next_panel(&walk, b, &chunk)) {
            round_t r = {.b = b,
                         .blueprint = blueprint,
                         .problem = mm_problem_part(&chunk, walk.first, walk.extent)};
            r.problem.origin = (mm_position){0};
            emit_round(&r, &sizes, &native);
        }
    }
}

const mm_algorithm mm_ozaki_algorithm = {
    .name = "ozaki", .applies = applies, .cost = cost, .emit = emit, .is_elastic = true};
