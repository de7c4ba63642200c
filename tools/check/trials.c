#include "tools/check/trials.h"

#include "lib/base/arithmetic.h"

enum { BETA_ZERO, BETA_OTHER };

/* Blocks for each compute unit in a product that fills the device. */
enum { BLOCKS_PER_UNIT = 4 };

typedef struct {
    trial *trials;
    int count;
    const form *form;
    bool swaps; /* sizes are given as the kernel sees them */
} trial_list;

static mm_value scalar(const form *f, double re, double im)
{
    return mm_round(mm_type_sum(f->input), (mm_value){re, mm_type_is_complex(f->input) ? im : 0});
}

static mm_problem *add(trial_list *list, extents sizes, numbers kind, int beta, spacing out)
{
    form f = *list->form;
    f.out = out;
    if (list->swaps)
        sizes = (extents){sizes.n, sizes.m, sizes.k, sizes.batch};
    trial *added = &list->trials[list->count++];
    *added = (trial){form_problem(&f, sizes), kind};
    mm_problem *problem = &added->problem;
    if (kind != NUMBERS_SIGNS && sizes.k > 0)
        problem->alpha = kind == NUMBERS_REAL ? scalar(&f, 0.7, -1.3) : scalar(&f, 2, beta);
    if (beta != BETA_ZERO)
        problem->beta = kind == NUMBERS_REAL ? scalar(&f, -0.9, 0.4) : scalar(&f, -3, 1);
    return problem;
}

/* Sizes around a stage, a slab and the ring. */
static void add_edges(trial_list *list, const mm_recipe *recipe)
{
    int64_t m = mm_recipe_rows(recipe, MM_LHS), n = mm_recipe_rows(recipe, MM_RHS);
    int64_t depth = recipe->depth, ring = depth * recipe->slabs;
    int64_t short_m = mm_max(m - 1, 1), short_n = mm_max(n - 1, 1);
    add(list, (extents){m, n, ring, 1}, NUMBERS_WHOLE, BETA_ZERO, SPACING_ALIGNED);
    add(list, (extents){2 * m, 2 * n, depth, 1}, NUMBERS_WHOLE, BETA_OTHER, SPACING_ALIGNED);
    add(list, (extents){m + 3, n + 1, 2 * ring + depth + 3, 1}, NUMBERS_WHOLE, BETA_OTHER,
        SPACING_ALIGNED);
    add(list, (extents){2 * m + 1, 2 * n + 3, depth / 2 + 1, 1}, NUMBERS_WHOLE, BETA_ZERO,
        SPACING_ODD);
    add(list, (extents){short_m, short_n, depth + 1, 2}, NUMBERS_WHOLE, BETA_ZERO, SPACING_ALIGNED);
    add(list, (extents){m + 1, 5, mm_max(depth - 1, 1), 3}, NUMBERS_WHOLE, BETA_OTHER,
        SPACING_GENERAL)
        ->rhs.batch_stride = 0;
    /* More columns of blocks than a band, and so a last band that is narrower. */
    add(list, (extents){m + 1, (MM_BAND + 1) * n + 1, 3, 1}, NUMBERS_WHOLE, BETA_ZERO,
        SPACING_ALIGNED);
    add(list, (extents){1, 1, 1, 1}, NUMBERS_WHOLE, BETA_OTHER, SPACING_ODD);
    add(list, (extents){m + 1, n + 2, 0, 1}, NUMBERS_WHOLE, BETA_OTHER, SPACING_ALIGNED);
    add(list, (extents){3, 2, 0, 2}, NUMBERS_WHOLE, BETA_ZERO, SPACING_ODD);
    add(list, (extents){mm_min(m + 1, 70), mm_min(n + 1, 70), ring + 5, 1}, NUMBERS_REAL,
        BETA_OTHER, SPACING_ALIGNED);
}

/* The kinds of shape for which the library may choose differently. */
static void add_spread(trial_list *list)
{
    static const extents shapes[] = {
        {257, 257, 257, 1}, {700, 1, 130, 1}, {1, 700, 130, 1}, {531, 9, 67, 1}, {12, 531, 67, 1},
        {300, 280, 4, 1},   {9, 7, 4099, 1},  {2, 4, 3, 1},     {7, 7, 7, 37},   {33, 17, 0, 1},
    };
    for (int i = 0; i < MM_COUNT(shapes); i++)
        add(list, shapes[i], NUMBERS_WHOLE, i % 2, list->form->inputs);
    add(list, (extents){65, 67, 301, 1}, NUMBERS_REAL, BETA_OTHER, list->form->inputs);
}

static void add_large(trial_list *list, const mm_recipe *recipe, const mm_device *device)
{
    int64_t area = (int64_t)mm_recipe_rows(recipe, MM_LHS) * mm_recipe_rows(recipe, MM_RHS);
    /* Small blocks share a compute unit, so it takes more of them to fill one. */
    int64_t elements = mm_max(area, 128 * 128) * device->compute_units * BLOCKS_PER_UNIT;
    int64_t most = device->max_allocation / 2 / mm_type_bytes(list->form->output), side = 512;
    while (side * side < mm_min(elements, most))
        side += 128;
    add(list, (extents){side + 3, side - 5, 1031, 1}, NUMBERS_SIGNS, BETA_OTHER, SPACING_ALIGNED);
}

bool trial_blueprint(mm_blueprint *blueprint, const mm_problem *problem, const walk_step *step,
                     const mm_device *device, char why[MM_TEXT_SIZE])
{
    return step->by_default ? mm_blueprint_choose(blueprint, problem, device, NULL, why)
                            : mm_blueprint_make(blueprint, problem, device, &step->choices, why);
}

int trials_of(trial trials[MOST_TRIALS], const walk_step *step, const mm_device *device)
{
    mm_problem typical = form_problem(&step->form, (extents){4096, 4096, 4096, 1});
    mm_blueprint blueprint;
    char why[MM_TEXT_SIZE];
    if (!trial_blueprint(&blueprint, &typical, step, device, why))
        return 0;
    trial_list list = {trials, 0, &step->form, blueprint.choices.swap == MM_YES};
    if (step->by_default)
        add_spread(&list);
    else
        add_edges(&list, &blueprint.recipe);
    if (step->fills_device)
        add_large(&list, &blueprint.recipe, device);
    return list.count;
}
