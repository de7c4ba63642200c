#include "lib/choose/cpu.h"

#include "lib/base/arithmetic.h"
#include "lib/kernel/levels/sweep.h"
#include "lib/kernel/tensor.h"
#include "lib/problem/types.h"

/* Less than this has no room for the deep slabs of a thin product. */
enum { LEAST_THIN_CACHE_BYTES = 256 << 10 };

/* Under a strip that runs along k, which is cheap to pack, the two costs are equal at a depth of
 * about twice the width. */
static int deep_depth_for(int64_t room, int64_t bytes)
{
    enum { STEP = 64 };
    int64_t depth = 384;
    while (depth > STEP && depth * (depth / 2) * bytes > room)
        depth -= STEP;
    return (int)depth;
}

/* A thin product is bound by reading its large input, which wants long runs of plain copies. If it
 * runs along k it becomes lhs, in deep slabs. Otherwise it becomes rhs, in shallow and wide ones,
 * under a low tile. So shallow a slab repays an edge only where the usual tile is tall, as with
 * AVX-512. It never repays a visit to an output that runs across the tile, so then the sums stay
 * in local memory, which has no edges. */
static void settle_thin(mm_choices *choices, const mm_problem *problem, const mm_device *device)
{
    enum { THIN = 32, VERY_THIN = 3, LONG = 256 };
    int large = problem->m >= problem->n ? MM_LHS : MM_RHS;
    int64_t most = mm_max(problem->m, problem->n), least = mm_min(problem->m, problem->n);
    if (least > THIN || most < LONG || problem->k < LONG)
        return;
    mm_view tensor = mm_input_view(problem, large);
    bool k_major = mm_runs_along_rows(&tensor, most);
    int bytes = mm_type_bytes(mm_type_sum(tensor.type)), run = mm_cpu_vector_bytes(device) / bytes;
    bool is_across =
        !k_major && least > 1 && mm_runs_along_rows(&problem->out, problem->m) != (large == MM_RHS);
    bool has_tall_tile = mm_cpu_vector_bytes(device) == 64;
    choices->swap = k_major == (large == MM_LHS) ? MM_NO : MM_YES;
    if (k_major) {
        choices->depth =
            (int)mm_min(1024, mm_round_up(mm_sweep_cache_bytes(device) / 2 / THIN / bytes, 16));
        /* The tile is no wider than it must be, and takes its registers in height. */
        int runs = least > run ? 2 : 1;
        int rows = has_tall_tile ? 12 : runs == 2 ? 6 : 8;
        choices->size[MM_LHS] = mm_type_is_complex(tensor.type) ? rows / 2 : rows;
        choices->size[MM_RHS] = runs * run;
    } else if (is_across || least <= VERY_THIN || least % 4 == 0 || has_tall_tile) {
        int rows = is_across || least > VERY_THIN ? 4 : (int)mm_min(least, 2);
        int runs = rows == 4 ? 3 : 8 / rows;
        choices->depth = (int)mm_max(8L * rows, run);
        int registers = mm_type_is_complex(tensor.type) ? 2 : 1;
        choices->size[MM_LHS] = rows == 1 ? 1 : rows / registers;
        choices->size[MM_RHS] = (rows == 1 ? runs / registers : runs) * run;
    }
    if (is_across)
        mm_default_to(&choices->stage, MM_STAGE_LOCAL);
}

/* An update of low rank is bound by its output, which wants long runs: the room that its slabs do
 * not need in depth goes to width. */
static void settle_update(mm_choices *choices, const mm_problem *problem)
{
    enum { LARGE = 2048 };
    if (problem->k <= 64 && mm_min(problem->m, problem->n) >= LARGE)
        choices->depth = problem->k <= 32 ? 32 : 64;
}

/* Split-K, for when the output alone has too little work for each core. */
static int splits_for(const mm_problem *problem, const mm_device *device)
{
    enum { LEAST_AREA = 48 * 64, LEAST_DEPTH = 2048 };
    double area = (double)problem->m * (double)problem->n * (double)problem->batch;
    int64_t wanted = (int64_t)((double)device->compute_units * LEAST_AREA / area);
    return (int)mm_max(1, mm_min(mm_min(wanted, device->compute_units), problem->k / LEAST_DEPTH));
}

double mm_cpu_settle(mm_choices *choices, const mm_problem *problem, const mm_device *device,
                     const mm_choices *forced)
{
    bool is_shaped =
        forced->swap || forced->size[MM_LHS] || forced->partitions[MM_LHS] || forced->depth;
    if (!is_shaped && mm_sweep_cache_bytes(device) >= LEAST_THIN_CACHE_BYTES) {
        settle_thin(choices, problem, device);
        settle_update(choices, problem);
    }
    if (!choices->swap)
        choices->swap = mm_runs_along_rows(&problem->out, problem->m) ? MM_NO : MM_YES;
    if (!choices->splits)
        choices->splits = splits_for(problem, device);
    int lhs = choices->swap == MM_YES ? MM_RHS : MM_LHS;
    int word_depth = (int)mm_max(mm_tiles[choices->tile].word_depth, 1);
    if (word_depth == 1 && !forced->layout[MM_LHS] && !mm_input_is_k_major(problem, lhs))
        choices->layout[MM_LHS] = MM_LAYOUT_PANELS;

    int64_t room = mm_sweep_slab_room(device, false),
            bytes = mm_type_bytes(mm_problem_sum_type(problem));
    if (!choices->depth && !choices->stage && !is_shaped && mm_sweep_depth(room, bytes) >= 64 &&
        problem->k >= 512 && mm_output_holds_sums(problem) && mm_input_is_k_major(problem, lhs))
        choices->depth = deep_depth_for(room, bytes);
    /* So far a depth counts words, and a dot tile's loader takes whole vectors of them. */
    if (word_depth > 1 && !forced->depth)
        choices->depth = word_depth * (int)mm_round_up(mm_min(choices->depth, 512),
                                                       mm_cpu_vector_bytes(device) / bytes);
    /* A core does about five vectors of multiply-adds in a nanosecond. */
    double work =
        (double)problem->m * (double)problem->n * (double)problem->k * (double)problem->batch;
    double rate =
        5.0 * word_depth * device->compute_units * mm_cpu_vector_bytes(device) / (double)bytes;
    return work * (mm_type_is_complex(problem->lhs.type) ? 2 : 1) / rate;
}
