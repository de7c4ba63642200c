#include "tools/check/traits.h"

#include "lib/base/arithmetic.h"
#include "lib/kernel/levels/fragments.h"
#include "lib/kernel/mma.h"

#include "lib/kernel/tensor.h"
#include <assert.h>

int key_value_count(const mm_key *key)
{
    /* Its further values run the kernels of `yes`. */
    if (key->offset == offsetof(mm_choices, align))
        return MM_YES;
    int count = 0;
    if (key->value_name && key->offset != offsetof(mm_choices, emulate) &&
        key->offset != offsetof(mm_choices, precision) &&
        key->offset != offsetof(mm_choices, preread) &&
        key->offset != offsetof(mm_choices, stream_k))
        while (key->value_name(count + 1))
            count++;
    return count;
}

bool trait_row(variant_row *row, int id)
{
    for (const mm_key *key = mm_keys; key->name; key++) {
        int values = key_value_count(key);
        if (id < values * key->count) {
            *row = (variant_row){key, id / values, id % values + 1};
            return true;
        }
        id -= values * key->count;
    }
    return false;
}

typedef struct {
    traits found;
    int first; /* the number of the next factor's first value */
} tally;

/* A negative value says that the factor does not apply. */
static void add_factor(tally *t, int value, int values)
{
    assert(t->first + values <= MOST_TRAITS && t->found.count < MOST_FACTORS);
    if (value >= 0 && values > 0)
        t->found.ids[t->found.count++] = (uint8_t)(t->first + value);
    t->first += values;
}

/* With a single tile or partition along an axis, a mistake in their spacing would not show. */
static bool is_many_by_many(const int counts[2])
{
    return counts[MM_LHS] > 1 && counts[MM_RHS] > 1;
}

/* The unit tile loads its column another way unless that is one vector. */
static bool is_oblong_unit(const mm_recipe *recipe)
{
    return !mm_tiles[recipe->tile].needs_accelerator && recipe->size[MM_LHS] != recipe->run;
}

/* Each kind of copy runs different kernel code. */
enum { COPY_NONE = -1, COPY_LINES, COPY_GATHERS, COPY_TRANSPOSES, COPY_END };

static int kind_of_copy(const mm_blueprint *blueprint, int input)
{
    mm_view tensor = mm_input_view(&blueprint->problem, input);
    if (!blueprint->aligns[input])
        return COPY_NONE;
    if (blueprint->recipe.inputs[input].k_major && !mm_input_is_k_major(&blueprint->problem, input))
        return COPY_TRANSPOSES;
    return tensor.row_stride > 1 && tensor.col_stride > 1 ? COPY_GATHERS : COPY_LINES;
}

/* The numeric choices that change which code runs. */
static void add_numbers(tally *t, const mm_blueprint *blueprint)
{
    enum { WIDTH_GRAIN = 8, WIDTHS = 256 / WIDTH_GRAIN };
    const mm_recipe *recipe = &blueprint->recipe;
    int cols = recipe->size[MM_RHS];
    bool narrows = (int)blueprint->problem.out.type != recipe->output_type;
    bool has_spans = recipe->batch == MM_BATCH_ONE_TO_MANY;
    add_factor(t, blueprint->splits > 1 ? narrows : -1, 2);
    add_factor(t, (int)mm_max(kind_of_copy(blueprint, MM_LHS), kind_of_copy(blueprint, MM_RHS)),
               COPY_END);
    add_factor(t, has_spans ? blueprint->choices.spans[MM_LHS] > 0 : -1, 2);
    add_factor(t, recipe->chunk ? recipe->chunk < cols : -1, 2);
    add_factor(t, (recipe->residents > 1) - 1, 1);
    add_factor(t, mm_globals[recipe->global].producers ? recipe->teams > 1 : -1, 2);
    add_factor(t, mm_tiles[recipe->tile].is_async ? cols / WIDTH_GRAIN - 1 : -1, WIDTHS);
}

/* An instruction's family is the first row with the same layout and lanes, loaded in the same
 * way. */
static int family_of(int mma)
{
    const mm_instruction *member = &mm_instructions[mma], *first = &mm_instructions[1];
    while (first->layout != member->layout || first->lanes != member->lanes ||
           !first->load_matrix_file != !member->load_matrix_file)
        first++;
    return (int)(first - mm_instructions);
}

static void add_choices(tally *t, const mm_blueprint *blueprint)
{
    mm_choices choices = blueprint->choices;
    for (const mm_key *key = mm_keys; key->name; key++)
        for (int input = 0; input < key->count; input++) {
            int value = mm_key_values(&choices, key)[input] - 1;
            bool is_emulated = blueprint->recipe.emulated && choices.mma &&
                               key->offset == offsetof(mm_choices, mma);
            if (is_emulated)
                t->found.emulated = t->first + value;
            add_factor(t, is_emulated ? -1 : value, key_value_count(key));
        }
    add_factor(t, blueprint->recipe.emulated && choices.mma ? family_of(choices.mma) : -1,
               MM_MMA_END);
    add_factor(t, choices.mma ? mm_fragments_load(&blueprint->recipe) : -1, MM_LOAD_END);
}

traits traits_of(const mm_blueprint *blueprint, const form *of)
{
    tally t = {.found.emulated = -1};
    add_choices(&t, blueprint);

    const mm_input_recipe *lhs = &blueprint->recipe.inputs[MM_LHS];
    const mm_input_recipe *rhs = &blueprint->recipe.inputs[MM_RHS];
    const mm_view *out = &blueprint->problem.out;
    add_factor(&t, lhs->args, MM_ARGS_END);
    add_factor(&t, rhs->args, MM_ARGS_END);
    add_factor(&t, (int)of->input, MM_INPUT_END);
    /* The writer of a split-K product never sees the output's type, so it covers no output type. */
    add_factor(&t, blueprint->splits > 1 ? -1 : (int)of->output, MM_TYPE_END);
    add_factor(&t, 2 * lhs->k_major + rhs->k_major, 4);
    add_factor(&t, lhs->conjugate - 1, 1);
    add_factor(&t, rhs->conjugate - 1, 1);
    add_factor(&t, (int)of->inputs, SPACING_END);
    add_factor(&t, lhs->width > 1, 2);
    add_factor(&t, out->col_stride < out->row_stride, 2);
    add_factor(&t, is_many_by_many(blueprint->recipe.tiles) - 1, 1);
    add_factor(&t, is_many_by_many(blueprint->recipe.partitions) - 1, 1);
    add_factor(&t, is_oblong_unit(&blueprint->recipe) - 1, 1);
    add_numbers(&t, blueprint);
    return t.found;
}
