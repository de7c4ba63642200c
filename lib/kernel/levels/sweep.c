#include "lib/kernel/levels/sweep.h"

#include "lib/base/arithmetic.h"
#include "lib/kernel/params.h"
#include "lib/kernel/tensor.h"
#include "lib/problem/types.h"

/* A driver reports the second-level cache as local memory. A larger one is shared by threads. */
enum { MOST_CACHE_BYTES = 1 << 20 };

/* A block is never so tall that its rows leave an int. */
enum { MOST_BLOCK_ROWS = 1 << 20 };

int64_t mm_sweep_cache_bytes(const mm_device *device)
{
    return mm_min(device->local_bytes, MOST_CACHE_BYTES);
}

/* The sums take three quarters of the registers: AVX-512 has 32, and the others are given 16.
 * Complex sums take two each. A tile is narrow, because rhs streams from the second-level cache
 * once for each row of tiles. Only c128 with AVX-512 gains from a third vector. */
static void fill_tile(mm_choices *choices, const mm_recipe *recipe, const mm_device *device)
{
    if (choices->size[MM_LHS])
        return;
    bool many_registers = mm_cpu_vector_bytes(device) == 64;
    int sums = (many_registers ? 24 : 12) / (mm_type_is_complex(recipe->acc_type) ? 2 : 1);
    int vectors = many_registers && recipe->acc_type == MM_C128 ? 3 : 2;
    choices->size[MM_LHS] = sums / vectors;
    choices->size[MM_RHS] = vectors * recipe->run;
}

/* A strip that runs along k is low. One that runs along its rows is three cache lines
 * or more, and whole vectors. */
static int strip_tiles(const mm_blueprint *blueprint)
{
    int64_t rows = blueprint->choices.size[MM_LHS],
            bytes = mm_type_bytes(blueprint->recipe.acc_type);
    if (mm_input_is_k_major(&blueprint->problem, MM_LHS))
        return (int)mm_ceil_div(6, rows);
    int tiles = 1;
    while (tiles * rows * bytes % 64 || tiles * rows * bytes < 192)
        tiles++;
    return tiles;
}

bool mm_output_holds_sums(const mm_problem *problem)
{
    return problem->out.type == mm_problem_sum_type(problem) && !problem->out.write_only &&
           !problem->fusion.writes;
}

/* The slab of rhs takes most of the cache, but leaves room for what streams by. */
int64_t mm_sweep_slab_room(const mm_device *device, bool keeps_sums)
{
    return mm_sweep_cache_bytes(device) * (keeps_sums ? 2 : 5) / 8;
}

/* Each strip is packed once for the slab's width, and the output is visited once for its depth. */
int mm_sweep_depth(int64_t room, int64_t bytes)
{
    enum { WIDTH = 256, GOOD_DEPTH = 128, ROOM_FOR_GOOD_DEPTH = 160 << 10 };
    int depth = 256, least = room >= ROOM_FOR_GOOD_DEPTH ? GOOD_DEPTH : 16;
    while (depth > least && depth * bytes * WIDTH > room)
        depth /= 2;
    return depth;
}

void mm_sweep_fill_sizes(mm_blueprint *blueprint, const mm_device *device)
{
    mm_choices *choices = &blueprint->choices;
    const mm_recipe *recipe = &blueprint->recipe;
    /* A dot tile's slabs are sized in words, which are as large as its sums. */
    int64_t bytes = mm_type_bytes(recipe->acc_type);
    fill_tile(choices, recipe, device);
    if (!choices->stage)
        choices->stage =
            mm_output_holds_sums(&blueprint->problem) ? MM_STAGE_OUTPUT : MM_STAGE_LOCAL;
    bool keeps_sums = choices->stage == MM_STAGE_LOCAL;
    int64_t room = mm_sweep_slab_room(device, keeps_sums);
    if (!choices->depth)
        choices->depth = mm_sweep_depth(room, bytes) * recipe->tile_k;
    if (!choices->partitions[MM_LHS]) {
        int strip = strip_tiles(blueprint);
        int64_t lines = mm_ceil_div(choices->depth, recipe->tile_k) +
                        (keeps_sums ? (int64_t)strip * choices->size[MM_LHS] : 0);
        int64_t panels = room / (choices->size[MM_RHS] * bytes * lines);
        choices->partitions[MM_LHS] = strip;
        choices->partitions[MM_RHS] = (int)mm_max(1, mm_min(panels, 128));
    }
}

int64_t mm_sweep_strips_bytes(const mm_recipe *recipe)
{
    return (int64_t)recipe->strips * mm_recipe_rows(recipe, MM_LHS) *
           mm_recipe_rows(recipe, MM_RHS) * mm_type_bytes(recipe->acc_type);
}

void mm_sweep_count_strips(mm_blueprint *blueprint, const mm_device *device)
{
    mm_recipe *recipe = &blueprint->recipe;
    recipe->strips = 1;
    int64_t spare = mm_sweep_cache_bytes(device) - mm_recipe_local_bytes(recipe);
    recipe->strips += (int)mm_max(0, spare / mm_sweep_strips_bytes(recipe));
}

static int64_t tallest_block(const mm_recipe *recipe)
{
    int64_t rows = mm_recipe_rows(recipe, MM_LHS);
    return recipe->strips ? recipe->strips * rows : MOST_BLOCK_ROWS / rows * rows;
}

/* The time until the last core ends, in multiply-adds for each k. Packing an element costs about
 * as much as PACKING vectors of them. */
static double block_cost(const mm_blueprint *blueprint, const mm_device *device, int64_t rows,
                         int64_t cols)
{
    enum { PACKING = 2 };
    const mm_problem *problem = &blueprint->problem;
    int64_t jobs = mm_ceil_div(problem->m, rows) * mm_ceil_div(problem->n, cols) * problem->batch *
                   blueprint->splits;
    return (double)mm_ceil_div(jobs, device->compute_units) *
           (double)(rows * cols + (rows + cols) * PACKING * blueprint->recipe.run);
}

/* Tries columns of blocks from the fewest up. For each, the rows of blocks are the most that fit
 * in the fewest rounds of the cores, or in a few more. */
static void search_block(mm_blueprint *blueprint, const mm_device *device)
{
    const mm_problem *problem = &blueprint->problem;
    const mm_recipe *recipe = &blueprint->recipe;
    int64_t cores = device->compute_units;
    int64_t fewest_across = mm_ceil_div(problem->n, mm_recipe_rows(recipe, MM_RHS));
    int64_t fewest_down = mm_ceil_div(problem->m, tallest_block(recipe));
    double best = 0;
    for (int64_t more = 0; more <= cores; more += 1 + more / 2) {
        int64_t cols =
            mm_round_up(mm_ceil_div(problem->n, fewest_across + more), recipe->size[MM_RHS]);
        int64_t row_jobs = mm_ceil_div(problem->n, cols) * problem->batch * blueprint->splits;
        int64_t fewest_rounds = mm_ceil_div(row_jobs * fewest_down, cores);
        for (int64_t rounds = fewest_rounds; rounds < fewest_rounds + 3; rounds++) {
            int64_t down = rounds * cores / row_jobs;
            int64_t rows = mm_round_up(mm_ceil_div(problem->m, down), recipe->size[MM_LHS]);
            double cost = block_cost(blueprint, device, rows, cols);
            if (best == 0 || cost < best) {
                best = cost;
                blueprint->block[MM_LHS] = (int)rows;
                blueprint->block[MM_RHS] = (int)cols;
            }
        }
        if (cols == recipe->size[MM_RHS])
            break;
    }
}

/* The longest side up to `most` that divides a gate's. */
static int gated_side(int64_t most)
{
    int side = GATE_SIDE;
    while (side > most)
        side /= 2;
    return side;
}

bool mm_sweep_choose_block(mm_blueprint *blueprint, const mm_device *device, char *why)
{
    const mm_recipe *recipe = &blueprint->recipe;
    int *chosen = blueprint->choices.block;
    if (!chosen[MM_LHS] && blueprint->problem.gate.bits) {
        chosen[MM_LHS] = gated_side(tallest_block(recipe));
        chosen[MM_RHS] = gated_side(mm_recipe_rows(recipe, MM_RHS));
    } else if (!chosen[MM_LHS]) {
        search_block(blueprint, device);
        /* A triangle's blocks are unequal, so the cores need more of them to end together. */
        if (recipe->triangle)
            blueprint->block[MM_LHS] = (int)mm_min(
                blueprint->block[MM_LHS], mm_round_up(mm_min(mm_ceil_div(blueprint->problem.m, 2),
                                                             2L * blueprint->block[MM_RHS]),
                                                      recipe->size[MM_LHS]));
        chosen[MM_LHS] = blueprint->block[MM_LHS];
        chosen[MM_RHS] = blueprint->block[MM_RHS];
    }
    if (chosen[MM_LHS] > tallest_block(recipe) || chosen[MM_RHS] > mm_recipe_rows(recipe, MM_RHS))
        return mm_refuse(why, "this stage holds a block of at most %dx%d",
                         (int)tallest_block(recipe), mm_recipe_rows(recipe, MM_RHS));
    blueprint->block[MM_LHS] = chosen[MM_LHS];
    blueprint->block[MM_RHS] = chosen[MM_RHS];
    return true;
}
