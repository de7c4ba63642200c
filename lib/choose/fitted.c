#include "lib/choose/fitted.h"

#include "lib/choose/model.h"
#include "lib/kernel/shares.h"
#include "lib/kernel/tensor.h"
#include "lib/kernel/triangle.h"
#include "lib/problem/types.h"

#include <math.h>

bool mm_is_fitted(const mm_problem *problem, const mm_device *device)
{
    mm_type type = problem->lhs.type;
    return device->has_sm90a && mm_type_bytes(type) > 1 && problem->out.type == type &&
           problem->k > 0 && problem->precision == MM_PRECISION_FULL && !problem->fusion.text &&
           !problem->gate.bits && !problem->listing.is_listed && !mm_problem_is_quantized(problem);
}

/* What does not depend on the way. */
typedef struct {
    const mm_choices *choices;
    int64_t blocks, slabs, units;
    float fetched, filled, across[2]; /* for one slab, and one block */
    float unaligned;                  /* the share of that term's cost that the stores have */
    /* What a copy of each side would take from `fetched`, and would add to MM_TERM_COPIED. */
    float spared[2], copied[2];
    mm_way common;
} outline;

/* A line costs more to fetch if it straddles cache lines, and more again if it straddles sectors.
 */
static float straddling(const mm_problem *problem, int input)
{
    if (mm_input_has_whole_lines(problem, input))
        return 1;
    return mm_input_has_vectors(problem, input, 32 / mm_type_bytes(problem->lhs.type)) ? 1.3F
                                                                                       : 1.7F;
}

static void outline_inputs(outline *o, const mm_problem *problem)
{
    const mm_choices *choices = o->choices;
    float *terms = o->common.terms;
    int bytes = mm_type_bytes(problem->lhs.type), block[2];
    bool needs_vectors = choices->width != 1 && !mm_loaders[choices->loader[MM_LHS]].shifts;
    for (int side = MM_LHS; side <= MM_RHS; side++)
        block[side] = mm_choices_block(choices, problem->lhs.type, side);
    bool swaps = choices->swap == MM_YES;
    o->blocks *= mm_output_blocks(problem, block[swaps], block[!swaps]);
    for (int input = MM_LHS; input <= MM_RHS; input++) {
        int side = choices->swap == MM_YES ? !input : input;
        const mm_view *view = &problem->operands[input];
        int64_t rows = input == MM_LHS ? problem->m : problem->n,
                count = mm_ceil_div(rows, block[side]);
        float size = 1e-6F * (float)rows * (float)problem->k * (float)bytes *
                     (float)(view->batch_stride ? problem->batch : 1);
        bool copies = needs_vectors && !mm_input_has_vectors(problem, input, 16 / bytes);
        float share = (float)rows / (float)(count * block[side]);
        o->filled *= share;
        float fetched = share * (float)block[side] / (float)(block[MM_LHS] + block[MM_RHS]);
        float excess = copies ? 0 : fetched * (straddling(problem, input) - 1);
        o->fetched += fetched + excess;
        o->spared[side] = needs_vectors && bytes == 2 ? excess : 0;
        o->across[side] = !mm_input_is_k_major(problem, input);
        /* A work-group that copies more than 16 bits takes only one line. */
        int64_t line = o->across[side] != 0 ? rows : problem->k;
        o->copied[side] = size * fmaxf(1, (bytes == 2 ? 128.0F : 1024.0F) / (float)(line * bytes));
        terms[MM_TERM_INPUT] += size;
        terms[MM_TERM_RAGGED] = fmaxf(terms[MM_TERM_RAGGED], share < 1);
        if (copies) {
            /* 16-bit inputs share a launch. */
            terms[MM_TERM_COPIES] = bytes == 2 ? 1 : terms[MM_TERM_COPIES] + 1;
            terms[MM_TERM_COPIED] += o->copied[side];
            o->common.align = MM_YES;
        }
    }
}

/* The outline with copies of the sides that `align` names. False if one of them would spare
 * nothing, or if they would not fit in `room` bytes. */
static bool outline_realigned(outline *o, int align, int64_t room)
{
    float *terms = o->common.terms;
    for (int side = MM_LHS; side <= MM_RHS; side++) {
        if (!((align - MM_YES) >> side & 1))
            continue;
        if (o->spared[side] == 0)
            return false;
        o->fetched -= o->spared[side];
        terms[MM_TERM_COPIED] += o->copied[side];
    }
    o->common.align = align;
    terms[MM_TERM_COPIES] = 1;
    /* The term is in megabytes. A fifth of the room stays for padding and the slots of joins. */
    return 1.25e6F * terms[MM_TERM_COPIED] < (float)room;
}

/* Where runs are not aligned, a direct writer stores single elements, and each store costs the
 * cache all the sectors that it touches. An instruction's lanes hold every other column but
 * adjacent rows, so they touch half as many if the output runs down the tile. That is another
 * program, which only a short k repays. */
static void orient(outline *o, mm_choices *choices, const mm_preset *preset,
                   const mm_problem *problem)
{
    enum { SHORT = 512 };
    bool keeps = mm_keeps_orientation(preset, problem),
         is_direct = !mm_writers[choices->writer].stages_rows;
    mm_view out = mm_transposed_if(!keeps, problem->out);
    bool is_unaligned = out.col_stride != 1 ||
                        !mm_is_aligned(&out, 2, is_direct ? 2 : 16 / mm_type_bytes(out.type));
    bool crosses = is_unaligned && is_direct && !preset->is_thin && problem->k <= SHORT;
    choices->swap = keeps != crosses ? MM_NO : MM_YES;
    o->unaligned = crosses ? 0.5F : (float)is_unaligned;
}

static mm_way way_of(const outline *o, int splits, int stream_k)
{
    mm_way way = o->common;
    mm_choices choices = {.global = o->choices->global, .splits = splits, .stream_k = stream_k};
    int64_t residents = o->choices->residents;
    mm_shares shares = mm_shares_of(&choices, o->blocks, o->slabs, o->units * residents);
    int64_t wholes = mm_ceil_div(shares.whole, o->units);
    int64_t all_parts = mm_ceil_div(shares.shared * shares.span, shares.each);
    int64_t parts = mm_ceil_div(all_parts, o->units);
    /* Most shares of stream-K end one block and begin the next. */
    float pieces = shares.span % shares.each ? 2 : 1;
    float whole_waves = (float)mm_ceil_div(wholes, residents),
          part_waves = (float)mm_ceil_div(parts, residents);
    float slabs = (float)(wholes * o->slabs + parts * shares.each),
          jobs = (float)wholes + (float)parts * pieces;
    float written = (float)(wholes + mm_ceil_div(shares.shared, o->units)), *terms = way.terms;
    terms[MM_TERM_LAUNCHES] = 1 + terms[MM_TERM_COPIES];
    terms[MM_TERM_SLABS] = slabs;
    terms[MM_TERM_CHAIN] = whole_waves * (float)o->slabs + part_waves * (float)shares.each;
    terms[MM_TERM_FETCHED] = slabs * o->fetched;
    terms[MM_TERM_WRITTEN] = written * o->filled;
    terms[MM_TERM_WAVES] = whole_waves + part_waves * pieces;
    terms[MM_TERM_READ_WAVES] =
        terms[MM_TERM_READ] > 0 ? (float)mm_ceil_div((int64_t)written, residents) : 0;
    terms[MM_TERM_JOBS] = jobs;
    terms[MM_TERM_UNALIGNED] = o->unaligned * written * o->filled;
    terms[MM_TERM_LHS_ACROSS] = slabs * o->across[MM_LHS];
    terms[MM_TERM_RHS_ACROSS] = slabs * o->across[MM_RHS];
    terms[MM_TERM_SLOTS] = (float)all_parts * pieces / (float)o->units;
    for (int64_t left = parts ? mm_ceil_div(shares.span, shares.each) + (pieces > 1) : 1; left > 1;
         left = mm_ceil_div(left, 8)) {
        terms[MM_TERM_MEETINGS]++;
        terms[MM_TERM_PARTS] += left == 2 ? 1 : (float)mm_min(left, 8);
    }
    way.splits = splits;
    way.stream_k = stream_k;
    return way;
}

/* The ways to share the outline's work among the compute units. Returns how many there are. */
static int list_ways(mm_way *ways, const outline *o)
{
    int count = 0;
    ways[count++] = way_of(o, 1, MM_NO);
    int64_t residents = o->units * o->choices->residents;
    if (o->slabs < 2 || o->choices->batch != MM_BATCH_JOINED)
        return count;
    if (o->blocks % residents && 4 * o->blocks > residents && o->blocks < 40 * residents)
        ways[count++] = way_of(o, 1, MM_YES);
    /* Splits that fill a part of the compute units, all of them, or every resident's place. */
    const int64_t fills[] = {o->units / 4, o->units / 2, o->units, residents / 2, residents};
    for (int64_t i = 0, last = 1; i < MM_COUNT(fills); i++) {
        int64_t splits =
            mm_ceil_div(o->slabs, mm_ceil_div(o->slabs, mm_max(1, fills[i] / o->blocks)));
        if (splits > last)
            ways[count++] = way_of(o, (int)splits, MM_NO);
        last = mm_max(last, splits);
    }
    return count;
}

int mm_fitted_ways(mm_way ways[MM_MOST_WAYS], mm_choices *choices, const mm_preset *preset,
                   const mm_problem *problem, const mm_device *device)
{
    outline o = {.choices = choices,
                 .blocks = problem->batch,
                 .slabs = mm_ceil_div(problem->k, choices->depth),
                 .units = device->compute_units,
                 .filled = 1};
    orient(&o, choices, preset, problem);
    outline_inputs(&o, problem);
    int bytes = mm_type_bytes(problem->out.type);
    float *terms = o.common.terms;
    terms[MM_TERM_OUTPUT] = 1e-6F * (float)problem->m * (float)problem->n * (float)problem->batch *
                            (float)bytes * (float)mm_output_share(problem);
    terms[MM_TERM_READ] =
        problem->beta.re != 0 || problem->beta.im != 0 ? terms[MM_TERM_OUTPUT] : 0;
    terms[MM_TERM_TRAFFIC] = terms[MM_TERM_INPUT] + terms[MM_TERM_OUTPUT] + terms[MM_TERM_READ];
    terms[MM_TERM_ONCE] = 1;

    int count = list_ways(ways, &o);
    /* A shorter product cannot repay a launch. */
    double work =
        (double)problem->m * (double)problem->n * (double)problem->k * (double)problem->batch;
    for (int align = MM_ALIGN_LHS; align <= MM_ALIGN_BOTH && work >= 3e9; align++) {
        outline realigned = o;
        if (outline_realigned(&realigned, align, mm_workspace_room(device)))
            count += list_ways(ways + count, &realigned);
    }
    return count;
}

static double time_of(const mm_way *way, const float *weights)
{
    double bounds = 0, rest = 0;
    for (int i = 0; i < MM_TERMS; i++) {
        double time = (double)way->terms[i] * weights[i];
        bounds += i < MM_BOUNDS ? time * time * time * time : 0;
        rest += i < MM_BOUNDS ? 0 : time;
    }
    return sqrt(sqrt(bounds)) + rest;
}

/* Every way has a launch, and on some compute unit a job with at least the average of slabs. */
double mm_fitted_least(const mm_preset *preset, mm_type type, double work_of_unit)
{
    const mm_choices *choices = &preset->choices;
    const float *weights = preset->weights;
    double slab = (double)mm_choices_block(choices, type, MM_LHS) *
                  mm_choices_block(choices, type, MM_RHS) * choices->depth;
    double slabs = work_of_unit / slab * weights[MM_TERM_SLABS], launch = weights[MM_TERM_LAUNCHES];
    return sqrt(sqrt(slabs * slabs * slabs * slabs + launch * launch * launch * launch)) +
           weights[MM_TERM_WAVES] + weights[MM_TERM_JOBS] + weights[MM_TERM_ONCE];
}

double mm_fitted_settle(mm_choices *choices, const mm_preset *preset, const mm_problem *problem,
                        const mm_device *device)
{
    mm_way ways[MM_MOST_WAYS];
    double least = INFINITY;
    for (int i = mm_fitted_ways(ways, choices, preset, problem, device) - 1; i >= 0; i--) {
        double time = time_of(&ways[i], preset->weights);
        if (time <= least) {
            least = time;
            mm_way_settle(choices, &ways[i]);
        }
    }
    return least;
}
