/* A batch that each run gives as a list. For each pass over its entries, the list step makes a
 * table in the workspace (cl/list/table.cl), and the product kernel walks that. */
#include "lib/algorithm/algorithm.h"

#include "lib/base/error.h"
#include "lib/choose/search.h"

#include <inttypes.h>

/* ---- Choosing ---- */

/* The presets are weighed on a strided batch of the largest matrices, with nothing aligned. */
static mm_problem stand_in_for(const mm_problem *problem, const mm_device *device)
{
    enum { MEMBERS_FOR_EACH_UNIT = 16, LARGE = 512 };
    mm_problem stand_in = *problem;
    stand_in.listing = (mm_listing){.is_stand_in = true};
    stand_in.m = mm_min(problem->m, LARGE);
    stand_in.n = mm_min(problem->n, LARGE);
    stand_in.k = mm_min(problem->k, LARGE);
    stand_in.batch = (int64_t)device->compute_units * MEMBERS_FOR_EACH_UNIT;
    for (mm_view *view = stand_in.operands; view <= stand_in.operands + MM_ROLE_OUT; view++) {
        view->offset = view->batch_stride = 1;
        view->buffer_alignment = mm_type_bytes(view->type);
    }
    return stand_in;
}

/* The sums stay in the cache through a whole chain, under a tile that is no wider than it must be.
 */
static mm_choices cpu_choices(const mm_problem *problem, const mm_device *device)
{
    mm_type sum = mm_type_sum(problem->lhs.type);
    int run = mm_cpu_vector_bytes(device) / mm_type_bytes(sum);
    int64_t runs = mm_ceil_div(problem->out.col_stride == 1 ? problem->n : problem->m, run);
    mm_choices choices = {.stage = MM_STAGE_LOCAL,
                          .swap = problem->out.col_stride == 1 ? MM_NO : MM_YES};
    if (runs <= (mm_cpu_vector_bytes(device) == 64 ? 4 : 1)) {
        choices.size[MM_LHS] = mm_type_is_complex(sum) ? 3 : 6;
        choices.size[MM_RHS] = (int)runs * run;
    }
    return choices;
}

/* Chains are few and long beside a strided batch's members, so these load ahead. */
static mm_choices hopper_choices(const mm_problem *problem)
{
    bool is_tiny = mm_max(problem->m, problem->n) <= 16;
    bool is_one_block = mm_max(problem->m, problem->n) <= 32;
    return (mm_choices){.tile = MM_TILE_ACCELERATED,
                        .mma = MM_MMA_NVIDIA_F64,
                        .global = MM_GLOBAL_RING,
                        .loader = {MM_LOADER_ASYNC, MM_LOADER_ASYNC},
                        .layout = {MM_LAYOUT_PADDED, MM_LAYOUT_PADDED},
                        .tiles = {1, 2},
                        .partitions = {is_tiny ? 1 : 2, is_tiny ? 1 : 2},
                        .depth = is_tiny || !is_one_block ? 16 : 32,
                        .slabs = 2,
                        .residents = is_tiny ? 16 : 6};
}

/* Open where the presets are to decide. */
static mm_choices favourite(const mm_problem *problem, const mm_device *device,
                            const mm_choices *forced)
{
    bool is_f32_or_f64 = problem->lhs.type == problem->rhs.type &&
                         (problem->lhs.type == MM_F32 || problem->lhs.type == MM_F64);
    if (forced->tile || forced->mma || forced->emulate || forced->global)
        return (mm_choices){0};
    if (device->is_cpu)
        return cpu_choices(problem, device);
    if (is_f32_or_f64 && device->fast_f64_mma && device->sm >= 90)
        return hopper_choices(problem);
    return (mm_choices){0};
}

static double try_choices(mm_blueprint *blueprint, const mm_problem *stand_in,
                          const mm_device *device, mm_choices choices, const mm_choices *forced,
                          char *why)
{
    choices.splits = 1;
    choices.align = MM_NO;
    mm_choices_force(&choices, forced);
    double time = mm_search(blueprint, stand_in, device, &choices, mm_blueprint_make, why);
    if (time == INFINITY)
        return time;
    blueprint->choices.batch = 0;
    blueprint->recipe.batch = MM_BATCH_LISTED;
    mm_setup setup = {&blueprint->recipe, device, MM_LHS, why};
    return mm_batches[MM_BATCH_LISTED].accepts(&setup) ? time : INFINITY;
}

static bool adopt(mm_blueprint *blueprint, const mm_problem *problem, char *why)
{
    blueprint->algorithm = &mm_list_algorithm;
    mm_problem *seen = &blueprint->problem;
    *seen = blueprint->choices.swap == MM_YES ? mm_transposed_problem(problem) : *problem;
    blueprint->recipe.extras.listed_out_along_rows = seen->out.col_stride == 1;
    blueprint->panel[MM_LHS] = seen->m;
    blueprint->panel[MM_RHS] = seen->n;
    blueprint->panel_members = 1;
    if (mm_ceil_div(seen->m, blueprint->block[MM_LHS]) *
            mm_ceil_div(seen->n, blueprint->block[MM_RHS]) >
        INT32_MAX / 2)
        return mm_refuse(why, "a listed member has at most 2^30 blocks");
    return true;
}

static bool claims(const mm_task *task)
{
    return task->problem->listing.is_listed;
}

static bool applies(const mm_task *task, char *why)
{
    const mm_choices *forced = task->forced;
    if (!claims(task))
        return mm_refuse(why, "the product is not listed");
    if (forced->splits > 1 || forced->align >= MM_YES || forced->batch)
        return mm_refuse(
            why, "a listed batch goes with splits=1 and align=no, and leaves no choice of batch");
    if (mm_writers[forced->writer].stages_rows)
        return mm_refuse(why, "a listed batch cannot take writer=%s",
                         mm_writers[forced->writer].name);
    return true;
}

/* The blueprint does not depend on any list, so the cost is that of the stand-in. */
static double cost(mm_blueprint *blueprint, const mm_task *task, char *why)
{
    mm_problem stand_in = stand_in_for(task->problem, task->device);
    const mm_choices tries[] = {
        favourite(task->problem, task->device, task->forced), {0}, {.global = MM_GLOBAL_DOUBLE}};
    for (int i = 0; i < MM_COUNT(tries); i++) {
        double time = try_choices(blueprint, &stand_in, task->device, tries[i], task->forced, why);
        if (time < INFINITY)
            return adopt(blueprint, task->problem, why) ? time : INFINITY;
    }
    return INFINITY;
}

/* ---- Passes ---- */

enum { MOST_ENTRIES = 1 << 20, MOST_SHARES = 1 << 10, MOST_SPARE_TASKS = 1 << 18 };

/* An entry's record, its task and a spare one, and up to four slots. */
enum { ENTRY_BYTES = sizeof(record_t) + 2 * sizeof(task_t) + 4 * sizeof(int) };

/* Blocks of one shape that share no element begin at least a line apart, or a block if it is tight.
 */
static int64_t grain_of(const list_t *list)
{
    const field_t *fields = list->fields;
    bool row_major = list->row_major[FIELD_C];
    const field_t *length = &fields[row_major ? FIELD_N : FIELD_M];
    const field_t *lines = &fields[row_major ? FIELD_M : FIELD_N];
    bool is_tight = !lines->bytes && !fields[FIELD_LDC].bytes && !fields[FIELD_LDC].otherwise;
    int64_t least = length->bytes ? 1 : length->otherwise * (is_tight ? lines->otherwise : 1);
    return mm_max(least, fields[FIELD_C].scale);
}

static int64_t keys_of(const table_t *table, const mm_list *list)
{
    return list->layout.rooms[FIELD_C] / table->grain + 1;
}

/* The table of the first pass. False if not even one entry fits. */
static bool first_table(table_t *table, const mm_blueprint *blueprint, const mm_list *list)
{
    const mm_problem *problem = &blueprint->problem;
    /* The head and the tasks are rounded up to whole records. */
    int64_t room = blueprint->most_workspace_bytes - 2 * (int64_t)sizeof(record_t);
    bool is_marked = list->count > mm_min(MOST_ENTRIES, room / ENTRY_BYTES) &&
                     (problem->beta.re != 1 || problem->beta.im != 0);
    int64_t marks_room = is_marked ? room / 2 : 0;
    room -= marks_room;
    int64_t count = mm_min(mm_min(list->count, MOST_ENTRIES), room / ENTRY_BYTES);
    if (count < 1)
        return false;
    int64_t shares = mm_min(mm_ceil_div(problem->m, blueprint->block[MM_LHS]) *
                                mm_ceil_div(problem->n, blueprint->block[MM_RHS]),
                            MOST_SHARES);
    int64_t spares = mm_min(mm_min(count * (shares - 1), MOST_SPARE_TASKS),
                            count + (room - count * ENTRY_BYTES) / (int64_t)sizeof(task_t));
    int64_t tasks_end = (int64_t)sizeof(table_head_t) + (count + spares) * (int64_t)sizeof(task_t);
    *table = (table_t){.count = (int)count,
                       .records_at = (int)mm_ceil_div(tasks_end, sizeof(record_t)),
                       .spare_tasks = (int)spares,
                       .most_shares = (int)shares,
                       .block_m = blueprint->block[MM_LHS],
                       .block_n = blueprint->block[MM_RHS],
                       .grain = grain_of(&list->layout),
                       .swap = blueprint->choices.swap == MM_YES};
    while (!list->is_adjacent && 1 << table->slot_bits < 2 * count)
        table->slot_bits++;
    table->slots_at = (table->records_at + count) * (int64_t)sizeof(record_t);
    table->marks_at = table->slots_at + ((int64_t)sizeof(int) << table->slot_bits);
    table->marks = 32 * mm_min(mm_ceil_div(keys_of(table, list), 32), marks_room / 4);
    return true;
}

/* Turns a pass's table into that of the next pass. False if there is none. */
static bool next_table(table_t *next, const table_t *first, const mm_list *list)
{
    next->first += next->count;
    if (next->first == list->count) {
        next->first = 0;
        next->first_key += first->marks;
    }
    next->count = (int)mm_min(first->count, list->count - next->first);
    return next->first > 0 || (first->marks && next->first_key < keys_of(first, list));
}

/* On a CPU, a wider grid would be one more program. */
static int64_t most_groups(const mm_blueprint *blueprint, const mm_recipe *recipe, int rounds)
{
    int64_t most = blueprint->residents * rounds;
    return recipe->on_cpu ? mm_min(most, mm_max(1, MM_NARROW_GRID / mm_recipe_work_items(recipe)))
                          : most;
}

static void emit_phase(mm_builder *b, const mm_blueprint *blueprint, table_t table, int phase)
{
    enum { ROUNDS = 256 };
    mm_step step = {.recipe = {.step = MM_STEP_LIST,
                               .partitions = {1, blueprint->step_items},
                               .on_cpu = blueprint->recipe.on_cpu},
                    .memories = {MM_IN_WORKSPACE, MM_IN_FAULTS}};
    for (int field = 0; field < FIELDS; field++)
        step.memories[2 + field] = MM_IN_FIELD + field;
    step.groups = mm_min(mm_ceil_div(table.count, blueprint->step_items),
                         most_groups(blueprint, &step.recipe, ROUNDS));
    table.phase = phase;
    list_step_t own = {.table = table};
    if (b->list)
        own.list = b->list->layout;
    _Static_assert(sizeof own <= sizeof step.own, "the step holds its arguments");
    memcpy(step.own, &own, sizeof own);
    mm_builder_step(b, &step);
}

/* Only the device knows how many tasks there are. With several work-groups for each place on the
 * device, its own scheduler evens out their lengths, and those without a task end at once. */
static void emit_pass(mm_builder *b, const mm_blueprint *blueprint, table_t table)
{
    enum { ROUNDS = 8, CPU_ROUNDS = 64 };
    emit_phase(b, blueprint, table, PHASE_READ);
    if (table.slot_bits)
        emit_phase(b, blueprint, table, PHASE_PLANT);
    emit_phase(b, blueprint, table, PHASE_LINK);
    mm_step step;
    mm_product_step(&step, blueprint);
    step.params.out_vectors &= step.recipe.on_cpu;
    step.groups =
        mm_min(table.count + table.spare_tasks,
               most_groups(blueprint, &step.recipe, step.recipe.on_cpu ? CPU_ROUNDS : ROUNDS));
    mm_builder_step(b, &step);
}

static clmm_status check_table(table_t *table, const mm_blueprint *blueprint, const mm_list *list)
{
    if (!first_table(table, blueprint, list))
        return mm_fail(CLMM_UNSUPPORTED,
                       "the handle's workspace is limited to %" PRId64 " bytes, too few for a list",
                       blueprint->most_workspace_bytes);
    if (table->count < list->count && blueprint->problem.out.write_only)
        return mm_fail(CLMM_UNSUPPORTED,
                       "c is a write-only buffer, but C must be read since the list has more than "
                       "the %d entries of one pass",
                       table->count);
    return CLMM_SUCCESS;
}

/* No job has a list inside it, so the table begins the workspace. */
static void emit(mm_builder *b, const mm_blueprint *blueprint)
{
    table_t first = {.count = 1, .slot_bits = 1};
    if (b->list)
        mm_builder_fail(b, check_table(&first, blueprint, b->list));
    mm_reserve_bytes(b, first.marks_at + first.marks / 8);
    table_t table = first;
    do
        emit_pass(b, blueprint, table);
    while (b->list && b->status == CLMM_SUCCESS && next_table(&table, &first, b->list));
}

const mm_algorithm mm_list_algorithm = {
    .name = "list", .applies = applies, .cost = cost, .emit = emit, .claims = claims};
