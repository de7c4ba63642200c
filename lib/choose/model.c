/* Three things bound a launch: the busiest compute unit's arithmetic, one job's own length, and
 * the traffic to memory. The constants were fitted on an H200, and times are in nanoseconds. */
#include "lib/choose/model.h"

#include "lib/base/arithmetic.h"
#include "lib/kernel/features/parts.h"
#include "lib/kernel/features/quantized.h"
#include "lib/kernel/mma.h"
#include "lib/kernel/tensor.h"
#include "lib/kernel/triangle.h"

static const double LAUNCH = 5000;          /* each further step */
static const double JOB_START = 700;        /* until the first slab is there */
static const double JOB_ISSUE = 40;         /* for each sub-group to find its job and its places */
static const double MAPS = 1000;            /* to make tensor maps */
static const double WRITE_RATE = 40;        /* bytes of output that one compute unit moves */
static const double NARROW_RATE = 40;       /* elements that it loads one by one */
static const double NARROW_LOAD = 20;       /* one such element, for one work-item */
static const double WORKSPACE_SHARE = 0.45; /* of the memory's rate, for the other steps */

typedef mm_copy_cost copy;

static double larger(double a, double b)
{
    return a > b ? a : b;
}

static double rounds(double jobs, double at_once)
{
    return (double)(int64_t)((jobs + at_once - 1) / at_once);
}

int mm_choices_block(const mm_choices *choices, mm_type type, int input)
{
    const mm_instruction *instruction = mm_choices_instruction(choices);
    int size = choices->size[input];
    if (!size && instruction->m)
        size = input == MM_LHS ? instruction->m : instruction->n;
    else if (!size)
        size = 16 / mm_type_bytes(mm_type_sum(type));
    return size * choices->tiles[input] * choices->partitions[input];
}

/* TMA fetches 128 bytes of a line at a time, and more slowly if they straddle cache lines or
 * sectors. An input that is not aligned at all gets a copy that is. */
static double fetch_time(const mm_view *tensor)
{
    int bytes = mm_type_bytes(tensor->type);
    int64_t pitch = mm_max(tensor->row_stride, tensor->col_stride) % 128 * bytes;
    return (pitch % 16 || pitch % 128 == 0 ? 1.2 : pitch % 32 == 0 ? 1.75 : 2.65) * bytes / 128;
}

/* Devices with fast f64 units have stacked memory. */
double mm_memory_rate(const mm_device *device)
{
    return device->compute_units * (device->fast_f64 ? 26.0 : 9.0);
}

static double bytes_of(const mm_problem *problem, mm_role role)
{
    mm_view view = mm_operand_sized(problem, role);
    return (double)view.rows * (double)view.cols * mm_type_bits(view.type) / 8 *
           (double)(view.batch_stride ? view.members : 1);
}

double mm_traffic_time(const mm_problem *problem, const mm_device *device)
{
    return (bytes_of(problem, MM_ROLE_LHS) + bytes_of(problem, MM_ROLE_RHS) +
            bytes_of(problem, MM_ROLE_OUT)) /
           mm_memory_rate(device);
}

double mm_copy_time(const mm_device *device, double lines, double line_bytes)
{
    enum { LEAST_BYTES_OF_WORK = 1024 };
    return LAUNCH + lines * larger(line_bytes, LEAST_BYTES_OF_WORK) /
                        (WORKSPACE_SHARE * mm_memory_rate(device));
}

void mm_model_open(mm_model *model, const mm_problem *problem, const mm_device *device)
{
    model->problem = problem;
    model->device = device;
    model->is_plain = !mm_problem_is_quantized(problem) && !mm_fusion_reads(&problem->fusion);
    model->units = device->compute_units;
    model->memory_rate = mm_memory_rate(device);
    model->elements =
        (double)problem->m * (double)problem->n * (double)problem->batch * mm_output_share(problem);
    model->out_bytes = mm_type_bytes(problem->out.type);
    model->sum_bytes = mm_type_bytes(mm_problem_sum_type(problem));
    for (int input = MM_LHS; input <= MM_RHS; input++) {
        model->input_bytes[input] = bytes_of(problem, input);
        model->fetch_time[input] = fetch_time(&problem->operands[input]);
    }
    model->copies_for = (mm_copy_needs){0};
    model->copies[MM_LHS] = model->copies[MM_RHS] = (copy){0, 0};
}

/* The unit tile's rates were measured on fast f64 units. Slow ones bound them, at about the
 * multiply-adds in a nanosecond that the makers give for a compute unit. */
static double slow_f64_factor(const mm_preset *preset, mm_type type, const mm_device *device)
{
    if (device->fast_f64 || mm_type_real(type) != MM_F64 || device->vendor == MM_VENDOR_OTHER)
        return 1;
    double rate = device->vendor == MM_VENDOR_NVIDIA ? 4.5 : 12;
    return larger(1, preset->rates.full * (mm_type_is_complex(type) ? 4.0 : 1.0) / rate);
}

static void set_preset(mm_model *model, const mm_choices *choices, const mm_preset *preset)
{
    const mm_problem *problem = model->problem;
    model->preset = preset;
    model->choices = choices;
    model->type =
        model->is_plain ? problem->lhs.type : mm_formed_type(problem, model->device, choices);
    model->slowdown =
        mm_parts_slowdown(choices) * slow_f64_factor(preset, model->type, model->device);
    model->least_step = 0;
    for (int input = MM_LHS; input <= MM_RHS; input++) {
        int side = choices->swap == MM_YES ? !input : input;
        int block = mm_choices_block(choices, model->type, side);
        model->block[side] = block;
        if (mm_loaders[choices->loader[side]].needs_map &&
            problem->precision != MM_PRECISION_HALVES)
            model->least_step += block * model->fetch_time[input];
    }
    bool swaps = choices->swap == MM_YES;
    model->blocks =
        (double)problem->batch * (double)mm_output_blocks(problem, (int64_t)model->block[swaps],
                                                          (int64_t)model->block[!swaps]);
}

/* The values of k that a job multiplies. Two halves of split f32 take three products. */
static double job_depth(const mm_model *model, int splits)
{
    bool is_split = model->problem->precision == MM_PRECISION_HALVES;
    int64_t k = model->problem->k, depth = model->choices->depth;
    double whole_slabs = (double)(mm_max(1, mm_ceil_div(k, splits * depth)) * depth);
    return whole_slabs * (is_split ? 1.5 : 1) * model->slowdown;
}

/* Producers that widen have one slab in flight, and may keep the matrix units waiting. */
static double widening_wait(const mm_model *model, double depth)
{
    static const double READ = 1000, WIDEN_RATE = 48;
    const mm_choices *choices = model->choices;
    double rows = 0;
    for (int input = MM_LHS; input <= MM_RHS; input++)
        if (mm_input_view(model->problem, input).type != model->type ||
            model->problem->fusion.reads[input])
            rows += model->block[choices->swap == MM_YES ? !input : input];
    if (rows == 0 || !mm_globals[choices->global].producers)
        return 0;
    double multiply = model->block[MM_LHS] * model->block[MM_RHS] / model->preset->rates.full;
    return depth * larger(READ / choices->depth + rows / WIDEN_RATE - multiply, 0);
}

static double product_time(const mm_model *model, int splits, bool narrow)
{
    const mm_choices *choices = model->choices;
    double depth = job_depth(model, splits), area = model->block[MM_LHS] * model->block[MM_RHS];
    double each = rounds(model->blocks * splits, model->units), residents = choices->residents;

    /* Whether beta is 0 plays no part, so that a plan can choose before it knows. */
    double out_bytes = splits > 1 ? model->sum_bytes : model->out_bytes;
    bool tma_writes = mm_writers[choices->writer].is_async && !model->problem->fusion.writes;
    double write = 1.5 * area * out_bytes / WRITE_RATE / (tma_writes ? 4 : 1);
    double shared = depth * larger(area / model->preset->rates.full, model->least_step);
    double alone = depth * larger(area / model->preset->rates.alone, model->least_step);
    /* A second team multiplies meanwhile, but for the last block. */
    if (choices->teams == 2)
        write = larger(write - shared, 0) / 2 + write / each;
    /* Producers load beside the arithmetic, and take only a little from it. */
    double load = narrow ? (model->block[MM_LHS] + model->block[MM_RHS]) * depth / NARROW_RATE : 0;
    load *= mm_globals[choices->global].producers ? 0.6 : 1;
    load += model->is_plain ? 0 : widening_wait(model, depth);
    int partitions = choices->partitions[MM_LHS] * choices->partitions[MM_RHS];
    double issue = choices->mma ? JOB_ISSUE * partitions : 0;
    /* Work-groups that stay on their compute units come in whole rounds. */
    if (mm_batches[choices->batch].is_persistent && each > residents)
        each = (each + rounds(each, residents) * residents) / 2;
    double arithmetic = each * (shared + load + write / residents + issue);
    double start = mm_globals[choices->global].producers ? JOB_START / 4 : JOB_START;
    /* A thin block has few work-items to share its loads. A narrow preset's rates count them. */
    if (narrow && model->preset->is_thin && choices->mma && choices->global == MM_GLOBAL_RING &&
        choices->width != 1)
        start += (model->block[MM_LHS] + model->block[MM_RHS]) * depth * NARROW_LOAD /
                 (partitions * mm_instructions[choices->mma].lanes);
    double latency = rounds(each, residents) * (alone + load + write + start);

    double memory = (model->input_bytes[MM_LHS] + model->input_bytes[MM_RHS] +
                     1.5 * model->elements * out_bytes) /
                    model->memory_rate;
    /* One team on a compute unit cannot write and multiply at once, which a long job hardly feels.
     */
    bool overlaps = residents > 1 || choices->teams == 2 || 50 * write < shared;
    double computing = larger(arithmetic, latency), overlap = overlaps ? 0.1 : 0.2;
    double time = larger(computing, memory) + overlap * (computing < memory ? computing : memory);
    if (splits > 1)
        time += LAUNCH +
                2 * splits * model->elements * out_bytes / (WORKSPACE_SHARE * model->memory_rate);
    return time + (mm_loaders[choices->loader[MM_LHS]].needs_map ? MAPS : 0);
}

/* Tries the counts that just fill the compute units, once or with every resident, or twice. */
static double best_splits(int *splits, const mm_model *model, int forced, bool narrow)
{
    enum { LEAST_DEPTH = 128, MOST_SPLITS = 1024 };
    *splits = forced ? forced : 1;
    double best = product_time(model, *splits, narrow);
    double fills[] = {1, model->choices->residents, 2.0 * model->choices->residents};
    /* Splits take a further launch. They are for when jobs are few, and two teams for many. */
    if (forced || best <= LAUNCH || model->choices->teams == 2)
        return best;
    int64_t tried = 1;
    for (int i = 0; i < MM_COUNT(fills); i++) {
        int64_t count = (int64_t)(fills[i] * model->units / model->blocks);
        count = mm_min(mm_min(count, MOST_SPLITS), model->problem->k / LEAST_DEPTH);
        double time = count > tried ? product_time(model, (int)count, narrow) : best;
        tried = mm_max(tried, count);
        if (time < best) {
            best = time;
            *splits = (int)count;
        }
    }
    return best;
}

static copy copy_of(const mm_model *model, const mm_copy_needs *needs, int input)
{
    enum { LINE_BYTES = 128 };
    const mm_problem *problem = model->problem;
    mm_type type = needs->type, stored = mm_input_view(problem, input).type;
    int width = 16 / mm_type_bytes(needs->widens ? mm_type_sum(type) : type);
    bool k_major = mm_input_is_k_major(problem, input);
    bool transposes = !k_major && needs->k_major && stored != MM_E2M1;
    if (problem->k == 0 || (mm_input_has_vectors(problem, input, width) && !transposes))
        return (copy){0, 0};
    /* No step copies half a byte. */
    if (stored == MM_E2M1)
        return (copy){1, MM_HOPELESS};
    int64_t rows = input == MM_LHS ? problem->m : problem->n;
    double line = (double)(k_major || transposes ? problem->k : rows) * mm_type_bytes(stored);
    double lines = model->input_bytes[input] / line;
    return (copy){lines * rounds(line, LINE_BYTES) * LINE_BYTES,
                  mm_copy_time(model->device, lines, line) - LAUNCH};
}

static void find_copies(mm_model *model)
{
    mm_copy_needs needs = {model->type, !mm_tiles[model->choices->tile].needs_accelerator,
                           mm_choices_need_k_major(model->choices, model->type)};
    const mm_copy_needs *last = &model->copies_for;
    if (needs.type == last->type && needs.widens == last->widens && needs.k_major == last->k_major)
        return;
    model->copies_for = needs;
    for (int input = MM_LHS; input <= MM_RHS; input++)
        model->copies[input] = copy_of(model, &needs, input);
}

/* Copies that do not fit in the workspace go in panels, and each pass then has less to fill the
 * device with. Panels of one matrix copy the other again. */
static double copied_time(int *splits, mm_model pass, int forced)
{
    copy *copies = pass.copies;
    double room = (double)mm_workspace_room(pass.device), passes = 1,
           members = (double)pass.problem->batch;
    while (copies[MM_LHS].bytes + copies[MM_RHS].bytes > room) {
        int larger_input = copies[MM_LHS].bytes >= copies[MM_RHS].bytes ? MM_LHS : MM_RHS;
        for (int input = MM_LHS; input <= MM_RHS; input++)
            if (members > 1 || input == larger_input) {
                copies[input] = (copy){copies[input].bytes / 2, copies[input].time / 2};
                pass.input_bytes[input] /= 2;
            }
        pass.blocks = larger(pass.blocks / 2, 1);
        pass.elements /= 2;
        members /= 2;
        passes *= 2;
    }
    double time = best_splits(splits, &pass, forced, false);
    for (int input = MM_LHS; input <= MM_RHS; input++)
        time += copies[input].bytes > 0 ? LAUNCH + copies[input].time : 0;
    return passes * time;
}

/* The async loader moves at least four bytes. It stands in for tensor maps, which need aligned
 * inputs, only where copies would go in panels: elsewhere it would be one more program. */
static bool loads_narrow(const mm_choices *choices, mm_type type, bool in_panels, bool is_forced)
{
    int loader = choices->loader[MM_LHS];
    /* The large blocks of AMD and Intel have no registers for so many loads. */
    if (choices->layout[MM_LHS] == MM_LAYOUT_BRICKS || choices->global == MM_GLOBAL_PREFETCHED)
        return false;
    if (mm_loaders[loader].needs_map && (!in_panels || is_forced))
        return false;
    return loader == MM_LOADER_REGISTERS || mm_type_bytes(type) >= 4;
}

bool mm_keeps_orientation(const mm_preset *preset, const mm_problem *problem)
{
    if (preset->is_thin && problem->m != problem->n)
        return problem->n < problem->m;
    return mm_runs_along_rows(&problem->out, problem->m);
}

double mm_model_try(mm_choices *choices, mm_model *model, const mm_preset *preset,
                    const mm_choices *forced)
{
    const mm_problem *problem = model->problem;
    if (!choices->swap)
        choices->swap = mm_keeps_orientation(preset, problem) ? MM_NO : MM_YES;
    set_preset(model, choices, preset);
    if (!model->is_plain)
        mm_quantized_adapt(choices, problem, model->type, forced);
    if (choices->width == 1)
        return best_splits(&choices->splits, model, forced->splits, true);
    find_copies(model);
    double bytes = model->copies[MM_LHS].bytes + model->copies[MM_RHS].bytes, time = MM_HOPELESS;
    if (bytes == 0)
        return best_splits(&choices->splits, model, forced->splits, false);

    if (forced->align != MM_NO) {
        time = copied_time(&choices->splits, *model, forced->splits);
        choices->align = (int)mm_max(forced->align, MM_YES);
    }
    if (forced->align >= MM_YES || mm_tiles[choices->tile].is_async ||
        !loads_narrow(choices, model->type, bytes > (double)mm_workspace_room(model->device),
                      forced->loader[MM_LHS]))
        return time;
    int splits = 1;
    double narrow = best_splits(&splits, model, forced->splits, true);
    if (narrow >= time)
        return time;
    choices->splits = splits;
    choices->align = MM_NO;
    for (int input = MM_LHS; input <= MM_RHS; input++)
        if (mm_loaders[choices->loader[input]].needs_map)
            choices->loader[input] = MM_LOADER_ASYNC;
    return narrow;
}

double mm_model_settle(mm_choices *choices, const mm_preset *preset, const mm_problem *problem,
                       const mm_device *device, const mm_choices *forced)
{
    mm_model model;
    mm_model_open(&model, problem, device);
    return mm_model_try(choices, &model, preset, forced);
}
