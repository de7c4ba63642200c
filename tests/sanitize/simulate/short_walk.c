#include "tests/sanitize/simulate/short_walk.h"

#include "lib/algorithm/algorithm.h"
#include "lib/kernel/mma.h"
#include "tests/sanitize/simulate/product.h"
#include "tools/check/candidates.h"

#include <assert.h>
#include <stdlib.h>

enum { DRAWS = 150000 };

/* Building a program takes about as long as so many of product_cost's units. */
static const double BUILD_COST = 20000;

typedef struct {
    walk_step step;
    traits traits;
    int global; /* the trait to pair the others with, or -1 */
    double cost;
    int gain; /* when it was last counted; it can only have fallen since */
} option;

static int row_count(void)
{
    variant_row row;
    int count = 0;
    while (trait_row(&row, count))
        count++;
    return count;
}

/* The global level owns the barriers, so each of its variants meets every row that it can. An
 * emulated instruction's own barriers would hide one that is missing, and so would a work-group
 * of one partition. */
static int global_trait(const candidate *c)
{
    variant_row row;
    if (c->traits.emulated >= 0 || (!c->is_rich && c->step.choices.global != MM_GLOBAL_SWEEP))
        return -1;
    for (int i = 0; i < c->traits.count; i++)
        if (trait_row(&row, c->traits.ids[i]) && row.key->offset == offsetof(mm_choices, global))
            return c->traits.ids[i];
    return -1;
}

static int visit(bool *pair, bool marks)
{
    bool was_there = *pair;
    *pair |= marks;
    return !was_there;
}

/* Counts what the option would add, and with `marks` adds it. */
static int gain_of(short_walk *t, const option *o, int rows, bool marks)
{
    int emulated = o->traits.emulated;
    int gain = emulated >= 0 ? visit(&t->pairs[emulated][emulated], marks) : 0;
    for (int i = 0; i < o->traits.count; i++) {
        int id = o->traits.ids[i];
        gain += visit(&t->pairs[id][id], marks);
        if (o->global >= 0 && id < rows && id != o->global)
            gain += visit(&t->pairs[o->global][id], marks);
    }
    return gain;
}

/* A copy that transposes or shifts its input is a kernel of its own, so it gets a trait. */
static void add_copy(traits *t, const mm_blueprint *blueprint)
{
    mm_step steps[MM_MOST_STEPS];
    if (!blueprint->aligns[MM_LHS] && !blueprint->aligns[MM_RHS])
        return;
    for (int i = mm_first_pass(steps, blueprint) - 1; i >= 0; i--) {
        int step = steps[i].recipe.step;
        if (step == MM_STEP_TRANSPOSE || step == MM_STEP_SHIFT) {
            assert(t->count < MOST_FACTORS);
            t->ids[t->count++] = MOST_TRAITS - 1 - (step == MM_STEP_SHIFT);
            return;
        }
    }
}

static int draw_options(option *options, const mm_device *device, const walk_scope *scope)
{
    rng r = {1};
    int count = 0;
    for (int i = 0; i < DRAWS; i++) {
        candidate c;
        /* An instruction whose presets all need TMA would seldom be drawn by itself. */
        walk_scope own = *scope;
        if (i % 8 == 0 && !own.forced.mma)
            own.forced.mma = 1 + i / 8 % (MM_MMA_END - 1);
        /* So would the shifting loader, whose presets are all Hopper's. */
        if (i % 64 == 1)
            own.forced.loader[MM_LHS] = MM_LOADER_SHIFTED;
        if (!candidate_draw(&c, &r, device, &own))
            continue;
        mm_blueprint blueprint = typical_blueprint(&c.step, device);
        add_copy(&c.traits, &blueprint);
        double cost = BUILD_COST + product_cost(&blueprint);
        options[count++] = (option){c.step, c.traits, global_trait(&c), cost, MOST_TRAITS};
    }
    return count;
}

/* Returns the option with the most gain for its cost, or NULL if none adds anything. */
static const option *best_option(short_walk *t, option *options, int count, int rows)
{
    const option *best = NULL;
    double best_value = 0;
    for (option *o = options; o < options + count; o++) {
        if (o->gain / o->cost > best_value)
            o->gain = gain_of(t, o, rows, false);
        if (o->gain / o->cost > best_value) {
            best = o;
            best_value = o->gain / o->cost;
        }
    }
    return best;
}

void short_walk_extend(short_walk *t, const mm_device *device, const walk_scope *scope)
{
    option *options = malloc(DRAWS * sizeof *options);
    assert(options);
    int count = draw_options(options, device, scope), rows = row_count();
    for (const option *o; (o = best_option(t, options, count, rows));) {
        assert(t->count < MOST_SHORT_STEPS);
        gain_of(t, o, rows, true);
        t->steps[t->count++] = (short_step){o->step, device};
    }
    free(options);
}
