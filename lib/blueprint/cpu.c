#include "lib/blueprint/cpu.h"

#include "lib/base/arithmetic.h"

/* A driver reports the second-level cache as local memory. Beyond this it is a shared cache. */
enum { MOST_CACHE_BYTES = 2 << 20 };

/* A block is never so tall that its rows leave an int. */
enum { MOST_BLOCK_ROWS = 1 << 20 };

int mm_cpu_vector_bytes(const mm_device *device)
{
    return device->vector_bytes >= 64 ? 64 : device->vector_bytes >= 32 ? 32 : 16;
}

static int64_t cache_bytes(const mm_device *device)
{
    return mm_min(device->local_bytes, MOST_CACHE_BYTES);
}

/* The sums take all registers but those for a row of rhs and for broadcasts. AVX-512 has 32 and
 * the others are given 16. A complex row takes twice as many, because it is also needed times i. */
static void fill_tile(mm_choices *choices, const mm_recipe *recipe, const mm_device *device)
{
    bool many_registers = mm_cpu_vector_bytes(device) == 64;
    int rows = !mm_type_is_complex(recipe->acc_type) ? 6 : many_registers ? 5 : 4;
    if (!choices->size[MM_LHS]) {
        choices->size[MM_LHS] = rows;
        choices->size[MM_RHS] = recipe->run * (many_registers ? 4 : 2);
    }
}

void mm_cpu_fill_sizes(mm_choices *choices, const mm_recipe *recipe, const mm_device *device)
{
    int64_t bytes = mm_type_bytes(recipe->stage_type);
    fill_tile(choices, recipe, device);
    if (!choices->stage)
        choices->stage = recipe->output_type == recipe->acc_type ? MM_STAGE_OUTPUT : MM_STAGE_LOCAL;

    /* A strip of lhs is whole tiles and whole vectors. */
    int strip = 1;
    while (strip * choices->size[MM_LHS] % recipe->run ||
           strip * choices->size[MM_LHS] * bytes % 64)
        strip++;
    /* The slab of rhs takes three eighths of the cache, which leaves room for what streams by. */
    int64_t room = cache_bytes(device) * 3 / 8 / (choices->stage == MM_STAGE_LOCAL ? 2 : 1);
    int64_t widest = mm_max(choices->size[MM_RHS], (int64_t)strip * choices->size[MM_LHS]);
    if (!choices->depth) {
        choices->depth = bytes == 16 ? 128 : 256;
        while (choices->depth > 16 && widest * choices->depth * bytes > room)
            choices->depth /= 2;
    }
    if (!choices->partitions[MM_LHS]) {
        int64_t panels = room / (choices->size[MM_RHS] * bytes * choices->depth);
        choices->partitions[MM_LHS] = strip;
        choices->partitions[MM_RHS] = (int)mm_max(1, mm_min(panels, 128));
    }
}

int mm_cpu_strips(const mm_recipe *recipe, const mm_device *device)
{
    mm_recipe one = *recipe;
    one.strips = 1;
    int64_t spare = cache_bytes(device) - mm_recipe_local_bytes(&one);
    return 1 + (int)mm_max(0, spare / mm_recipe_strip_scratch_bytes(&one));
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

bool mm_cpu_choose_block(mm_blueprint *blueprint, const mm_device *device, char *why)
{
    const mm_recipe *recipe = &blueprint->recipe;
    int *chosen = blueprint->choices.block;
    if (!chosen[MM_LHS]) {
        search_block(blueprint, device);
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

double mm_cpu_settle(mm_choices *choices, const mm_problem *problem, const mm_device *device)
{
    (void)choices, (void)problem, (void)device;
    return 0;
}
