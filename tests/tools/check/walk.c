/* What the walk reaches. */
#include "lib/algorithm/algorithm.h"
#include "lib/choose/presets.h"
#include "lib/kernel/features/precision.h"
#include "tests/support/blueprints.h"
#include "tests/support/test.h"
#include "tools/check/candidates.h"
#include "tools/check/trials.h"
#include "tools/check/unreached.h"
#include <string.h>

TEST(every_row_is_reached_wherever_it_can_run_and_somewhere)
{
    bool somewhere[MOST_TRAITS] = {false};
    variant_row row;
    for (const mm_target *target = mm_targets; target->name; target++) {
        for (int id = 0; trait_row(&row, id); id++) {
            row_status status = status_of_row(id, walk_of(&target->device, true), &target->device);
            somewhere[id] |= status == ROW_WALKED || status == ROW_SMALL;
            ck_assert_msg(status != ROW_MISSED, "%s: %s=%s", target->name, row.key->name,
                          row.key->value_name(row.value));
        }
    }
    for (int id = 0; trait_row(&row, id); id++)
        ck_assert_msg(somewhere[id], "%s=%s", row.key->name, row.key->value_name(row.value));
}

TEST(a_row_is_foreign_only_if_the_device_cannot_run_it)
{
    const mm_device *device = mm_target_named("avx2");
    const walk nothing = {0};
    row_status statuses[MM_GLOBAL_END] = {0};
    variant_row row;
    for (int id = 0; trait_row(&row, id); id++)
        if (row.key->offset == offsetof(mm_choices, global))
            statuses[row.value] = status_of_row(id, &nothing, device);
    ck_assert_int_eq(statuses[MM_GLOBAL_SWEEP], ROW_MISSED);
    ck_assert_int_eq(statuses[MM_GLOBAL_SMALL], ROW_SMALL);
    ck_assert_int_eq(statuses[MM_GLOBAL_PRODUCER], ROW_FOREIGN);
}

/* Each copying step is a program of its own, which no named choice stands for. */
TEST(a_quick_walk_runs_every_kind_of_copy)
{
    const mm_device *device = mm_target_named("avx2");
    const walk *w = walk_of(device, true);
    int transposes = 0, gathers = 0;
    for (const walk_step *step = w->steps; step < w->steps + w->count; step++) {
        mm_problem problem = form_problem(&step->form, TYPICAL_EXTENTS);
        mm_blueprint blueprint = blueprint_from_step(&problem, device, step);
        mm_step steps[MM_MOST_STEPS];
        for (int i = mm_first_pass(steps, &blueprint) - 1; i >= 0; i--) {
            transposes += steps[i].recipe.step == MM_STEP_TRANSPOSE;
            gathers +=
                steps[i].recipe.step == MM_STEP_ALIGN && steps[i].params.lhs_view.col_stride > 1;
        }
    }
    ck_assert(transposes && gathers);
}

static const char *const targets[] = {"sm_90", "sm_80", "avx2"};

/* Other random numbers than the walk's find no pair of rows that it missed. */
TEST_EACH(every_compatible_pair_of_rows_is_reached, COUNT(targets))
{
    const mm_device *device = mm_target_named(targets[_i]);
    bool pairs[MOST_TRAITS][MOST_TRAITS] = {{false}};
    walk w = *walk_of(device, false);
    ck_assert_int_lt(w.count, 650);
    for (const walk_step *step = w.steps; step < w.steps + w.count; step++) {
        mm_problem problem = form_problem(&step->form, TYPICAL_EXTENTS);
        mm_blueprint blueprint = blueprint_from_step(&problem, device, step);
        traits t = traits_of(&blueprint, &step->form);
        for (int i = 0; i < t.count * t.count; i++)
            pairs[t.ids[i / t.count]][t.ids[i % t.count]] = true;
    }

    rng r = {12345};
    for (int tries = 0; tries < 500000; tries++) {
        candidate c;
        int count = candidate_draw(&c, &r, device, &(walk_scope){0}) ? c.traits.count : 0;
        for (int i = 0; i < count * count; i++) {
            int one = c.traits.ids[i / count], other = c.traits.ids[i % count];
            variant_row a, b;
            if (!pairs[one][other] && trait_row(&a, one) && trait_row(&b, other))
                ck_abort_msg("%s[%d]=%s with %s[%d]=%s", a.key->name, a.input,
                             a.key->value_name(a.value), b.key->name, b.input,
                             b.key->value_name(b.value));
        }
    }
}

static bool can_run(const mm_preset *preset, const mm_device *device)
{
    if (preset->weights && !mm_preset_suits(preset, device))
        return false;
    for (int i = 4 * MM_F16; i < 4 * MM_INPUT_END; i++) {
        form f = {
            .input = i / 4, .output = mm_type_output(i / 4, 0), .k_major = {i % 2, i / 2 % 2}};
        if (!(preset->types >> f.input & 1))
            continue;
        if (mm_choices_take_tf32(&preset->choices, f.input))
            f.precision = MM_PRECISION_TF32;
        mm_problem problem = form_problem(&f, (extents){100, 100, 100, 1});
        mm_blueprint blueprint;
        if (mm_blueprint_make(&blueprint, &problem, device, &preset->choices, NULL))
            return true;
    }
    return false;
}

TEST_EACH(every_preset_that_can_run_is_a_step_that_fills_the_device, COUNT(targets))
{
    const mm_device *device = mm_target_named(targets[_i]);
    walk w = *walk_of(device, false);
    const mm_preset *preset;
    for (int i = 0; (preset = mm_preset_at(i)); i++) {
        bool found = false;
        for (const walk_step *step = w.steps; step < w.steps + w.count; step++)
            found |= step->fills_device &&
                     memcmp(&step->choices, &preset->choices, sizeof step->choices) == 0;
        ck_assert_msg(found == can_run(preset, device), "preset %d", i);
    }
}

TEST_EACH(a_forced_step_builds_one_program, COUNT(targets))
{
    const mm_device *device = mm_target_named(targets[_i]);
    walk w = *walk_of(device, false);
    for (const walk_step *step = w.steps; step < w.steps + w.count; step++) {
        trial trials[MOST_TRIALS];
        int count = trials_of(trials, step, device);
        ck_assert_int_gt(count, 0);
        mm_recipe recipe = recipe_from_step(device, step);
        for (int i = 0; i < count && !step->by_default; i++) {
            mm_blueprint blueprint = blueprint_from_trial(&trials[i], step);
            ck_assert_mem_eq(&blueprint.recipe, &recipe, sizeof recipe);
        }
    }
}

TEST(a_narrowed_walk_keeps_to_its_scope)
{
    const mm_device *device = mm_target_named("sm_80");
    walk w;
    ck_assert(
        walk_plan(&w, device, &(walk_scope){.type = MM_F64, .forced.global = MM_GLOBAL_RING}));
    ck_assert_int_gt(w.count, 1);
    for (int i = 0; i < w.count; i++) {
        mm_recipe recipe = recipe_from_step(device, &w.steps[i]);
        ck_assert(recipe.input_type == MM_F64 && recipe.global == MM_GLOBAL_RING);
    }
    walk_destroy(&w);
}

static bool has_width(const mm_device *device, int width)
{
    form f = {.input = MM_F16, .output = MM_F16, .k_major = {true, true}};
    mm_problem problem = form_problem(&f, TYPICAL_EXTENTS);
    mm_choices forced = {.tile = MM_TILE_WARP_GROUP, .size = {64, width}};
    mm_blueprint blueprint;
    char why[MM_TEXT_SIZE];
    return mm_blueprint_choose(&blueprint, &problem, device, &forced, why);
}

TEST(every_width_of_the_warp_group_tile_is_reached)
{
    enum { WIDEST = 256 };
    const mm_device *device = mm_target_named("sm_90");
    bool reached[WIDEST + 1] = {false};
    walk w = *walk_of(device, false);
    for (const walk_step *step = w.steps; step < w.steps + w.count; step++)
        if (step->choices.tile == MM_TILE_WARP_GROUP)
            reached[step->choices.size[MM_RHS]] = true;
    for (int width = 1; width <= WIDEST; width++)
        ck_assert_msg(reached[width] == has_width(device, width), "width %d", width);
}

/* Trials of each kind. */
typedef struct {
    int splits, copies, panels, persistent, odd_teams, shared_maps, bulk_reads[2];
    int streams[2], deep_joins[2]; /* without and with ping-pong */
    int shifts;
} trial_counts;

static void count_trial(trial_counts *c, const mm_blueprint *blueprint)
{
    const mm_problem *problem = &blueprint->problem;
    mm_step step = product_step(blueprint);
    const params_t *p = &step.params;
    c->splits += blueprint->splits > 1;
    c->copies += blueprint->aligns[MM_LHS] || blueprint->aligns[MM_RHS];
    c->panels += mm_pass_count(blueprint) > 1;
    c->persistent += step.recipe.global == MM_GLOBAL_PRODUCER &&
                     p->batch * p->blocks_m * p->blocks_n > 4 * step.groups &&
                     p->split_depth > 3 * step.recipe.slabs * step.recipe.depth;
    c->odd_teams += step.recipe.teams == 2 && step.groups == 1 &&
                    p->batch * p->splits * p->blocks_m * p->blocks_n % 2 == 1 && p->blocks_m > 1;
    c->shared_maps += mm_recipe_has_maps(&step.recipe) && p->batch > 1 && !p->lhs_view.batch_stride;
    c->bulk_reads[p->out_vectors] +=
        step.recipe.writer == MM_WRITER_BULK && problem->out.type == MM_F32 && step.beta.re != 0;
    const shares_t *shares = &p->shares;
    if (shares->slabs) {
        c->streams[step.recipe.teams == 2] +=
            shares->rounds > 0 && shares->span.value % shares->each.value;
        c->deep_joins[step.recipe.teams == 2] += shares->span.value > 16 * shares->each.value;
    }
    mm_step steps[MM_MOST_STEPS];
    for (int i = mm_first_pass(steps, blueprint) - 1; i >= 0; i--)
        c->shifts += steps[i].recipe.step == MM_STEP_SHIFT;
}

TEST(the_trials_reach_what_no_choice_names)
{
    const mm_device *device = mm_target_named("sm_90");
    trial_counts forced = {0}, defaults = {0};
    walk w = *walk_of(device, false);
    for (const walk_step *step = w.steps; step < w.steps + w.count; step++) {
        trial trials[MOST_TRIALS];
        for (int i = trials_of(trials, step, device) - 1; i >= 0; i--) {
            mm_blueprint blueprint = blueprint_from_trial(&trials[i], step);
            count_trial(step->by_default ? &defaults : &forced, &blueprint);
        }
    }
    ck_assert(forced.splits && forced.copies && forced.panels && forced.persistent);
    ck_assert(forced.odd_teams && forced.shifts);
    for (int has_teams = 0; has_teams <= 1; has_teams++)
        ck_assert(forced.streams[has_teams] && forced.deep_joins[has_teams]);
    ck_assert(forced.shared_maps && forced.bulk_reads[false] && forced.bulk_reads[true]);
    ck_assert(defaults.splits && defaults.copies && defaults.panels);
}
