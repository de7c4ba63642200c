#include "tools/check/walk.h"

#include "lib/algorithm/algorithm.h"
#include "lib/choose/presets.h"
#include "tools/check/candidates.h"

#include <stdlib.h>
#include <string.h>

/* With so many draws the rarest compatible pair comes up several times, or in a quick walk the
 * rarest row. */
enum { DRAWS = 600000, QUICK_DRAWS = 200000, MOST_STEPS = 4096 };

typedef struct {
    candidate candidate;
    int gain; /* when it was last counted; it can only have fallen since */
} entry;

typedef struct {
    const mm_device *device;
    bool quick;
    entry *entries;
    int count;
    bool pairs[MOST_TRAITS][MOST_TRAITS]; /* a trait with itself stands for that trait alone */
} cover;

static bool forces_any(const walk_scope *scope)
{
    static const mm_choices nothing;
    return memcmp(&scope->forced, &nothing, sizeof nothing) != 0;
}

bool walk_is_narrowed(const walk_scope *scope)
{
    return scope->type || forces_any(scope);
}

static void add_step(walk *w, walk_step step)
{
    if (w->count < MOST_STEPS)
        w->steps[w->count++] = step;
}

/* ---- Greedy covering ---- */

static int gain_of(const cover *c, const traits *t)
{
    int gain = !c->quick && t->emulated >= 0 && !c->pairs[t->emulated][t->emulated];
    for (int i = 0; i < t->count; i++)
        for (int j = c->quick ? i : 0; j <= i; j++)
            gain += !c->pairs[t->ids[i]][t->ids[j]];
    return gain;
}

static void take(walk *w, cover *c, const candidate *taken, bool fills_device)
{
    const traits *t = &taken->traits;
    for (int i = 0; i < t->count; i++) {
        w->reached[t->ids[i]] = true;
        for (int j = 0; j <= i; j++)
            c->pairs[t->ids[i]][t->ids[j]] = true;
    }
    if (t->emulated >= 0)
        w->reached[t->emulated] = c->pairs[t->emulated][t->emulated] = true;
    walk_step step = taken->step;
    step.fills_device = fills_device;
    add_step(w, step);
}

typedef bool filter(const candidate *, int preset, int detail);

/* Between candidates with the same gain, one with several partitions can show more faults. */
static bool is_better(const entry *one, const entry *other)
{
    const candidate *a = &one->candidate, *b = &other->candidate;
    if (one->gain != other->gain)
        return one->gain > other->gain;
    return a->is_rich != b->is_rich ? a->is_rich : a->cost < b->cost;
}

/* Returns the best entry that passes the filter, or NULL. */
static const entry *best_entry(cover *c, filter *passes, int preset, int detail)
{
    const entry *best = NULL;
    for (entry *e = c->entries; e < c->entries + c->count; e++) {
        if ((best && e->gain < best->gain) || (passes && !passes(&e->candidate, preset, detail)))
            continue;
        e->gain = e->gain ? gain_of(c, &e->candidate.traits) : 0;
        if (!best || is_better(e, best))
            best = e;
    }
    return best;
}

/* ---- The presets ---- */

enum { DIRECTIONS = 4 };

static bool is_preset(const candidate *c, int preset, int unused)
{
    (void)unused;
    return c->preset == preset && c->step.form.inputs == SPACING_ALIGNED;
}

/* A column-major output exchanges the inputs, and with them their directions. */
static bool is_preset_in_direction(const candidate *c, int preset, int direction)
{
    const form *f = &c->step.form;
    return is_preset(c, preset, 0) &&
           2 * f->k_major[!f->out_by_rows] + f->k_major[f->out_by_rows] == direction;
}

/* A preset that suits the device runs in every direction, and any other that can run does once.
 * The fitted presets are many and much alike, so they take the directions in turn. */
static void add_presets(walk *w, cover *c)
{
    for (int preset = 0; mm_preset_at(preset); preset++) {
        bool suits = mm_preset_suits(mm_preset_at(preset), c->device);
        int most = suits && !mm_preset_at(preset)->weights ? DIRECTIONS : 1, taken = 0;
        for (int i = 0; i < (suits ? DIRECTIONS : 1) && taken < most; i++) {
            const entry *e = best_entry(c, suits ? is_preset_in_direction : is_preset, preset,
                                        (preset + i) % DIRECTIONS);
            if (e)
                take(w, c, &e->candidate, taken++ == 0);
        }
    }
}

/* ---- The defaults ---- */

static void add_default(walk *w, const mm_device *device, form f, int round, bool quick)
{
    if (mm_type_real(f.input) != MM_F64 || device->has_f64)
        add_step(w, (walk_step){.form = f,
                                .by_default = true,
                                .fills_device = round % DIRECTIONS == 0,
                                .round = quick ? 0 : 1 + round});
}

static void add_defaults(walk *w, const mm_device *device, const walk_scope *scope)
{
    for (mm_type type = MM_F16; type < MM_INPUT_END; type++) {
        if (scope->type && type != scope->type)
            continue;
        /* The last round is the one with odd addresses. */
        for (int round = 0; round <= (scope->quick ? 0 : DIRECTIONS); round++) {
            int direction = ((int)type + round) % DIRECTIONS;
            form f = {
                .input = type,
                .output = mm_type_output(type, round),
                .k_major = {direction / 2, direction % 2},
                .conjugate = {round == 1, round == 2},
                .inputs = round == DIRECTIONS ? SPACING_ODD : SPACING_ALIGNED,
            };
            add_default(w, device, f, round, scope->quick);
        }
    }
}

/* ---- The whole ---- */

/* Producer and consumer warps wait for one another, so a warp-specialized candidate runs on a full
 * device whenever it has a new trait. */
static bool may_race_anew(const walk *w, const candidate *c)
{
    bool is_new = false;
    for (int i = 0; i < c->traits.count; i++)
        is_new |= !w->reached[c->traits.ids[i]];
    return is_new && mm_globals[c->step.choices.global].producers;
}

static bool has_instruction(const cover *c, int mma)
{
    for (const entry *e = c->entries; e < c->entries + c->count; e++)
        if (e->candidate.step.choices.tile == MM_TILE_ACCELERATED &&
            e->candidate.step.choices.mma == mma)
            return true;
    return false;
}

/* An instruction that has no preset, or only foreign ones, may never come up by chance. */
static void draw_instruction(cover *c, rng *r, walk_scope scope, int mma)
{
    enum { TRIES = 2000 };
    scope.forced.mma = mma;
    for (int i = 0; i < TRIES && c->count < DRAWS; i++)
        if (candidate_draw(&c->entries[c->count].candidate, r, c->device, &scope)) {
            c->entries[c->count++].gain = INT32_MAX;
            return;
        }
}

/* Adds the candidate with each other row in turn, where that is compatible. */
static void add_neighbours(cover *c, const candidate *from)
{
    variant_row row;
    for (int id = 0; trait_row(&row, id) && c->count < DRAWS; id++) {
        walk_step step = from->step;
        if (row.key->offset == offsetof(mm_choices, tile))
            continue;
        mm_key_values(&step.choices, row.key)[row.input] = row.value;
        entry *e = &c->entries[c->count];
        e->gain = INT32_MAX;
        c->count += candidate_of(&e->candidate, &step, c->device, true, false);
    }
}

/* Draws more candidates for each rare row, which would otherwise meet some other rows only by
 * luck. */
static void draw_rare_rows(cover *c, rng *r, const walk_scope *scope)
{
    enum { RARE = 2000, ENOUGH = 400, TRIES = 50000, SEEDS = 20 };
    int counts[MOST_TRAITS] = {0};
    for (const entry *e = c->entries; e < c->entries + c->count; e++)
        for (int i = 0; i < e->candidate.traits.count; i++)
            counts[e->candidate.traits.ids[i]]++;
    variant_row row;
    for (int id = 0; trait_row(&row, id); id++) {
        walk_scope with_row = *scope;
        mm_key_values(&with_row.forced, row.key)[row.input] = row.value;
        if (counts[id] == 0 || counts[id] >= RARE)
            continue;
        /* A row that needs a foreign instruction is seldom accepted, even when it is forced. */
        int first = c->count, enough = first + ENOUGH;
        for (int i = 0; i < (c->count < enough ? 4 * TRIES : TRIES) && c->count < DRAWS; i++) {
            entry *e = &c->entries[c->count];
            e->gain = INT32_MAX;
            /* With a row forced, it would only pass for a preset. */
            c->count +=
                candidate_draw(&e->candidate, r, c->device, &with_row) && e->candidate.preset < 0;
        }
        for (int i = 0, end = c->count; end < enough && i < SEEDS && first + i < end; i++)
            add_neighbours(c, &c->entries[first + i].candidate);
    }
}

static void draw_candidates(cover *c, const walk_scope *scope)
{
    rng r = {1};
    for (int i = 0; i < (scope->quick ? QUICK_DRAWS : DRAWS); i++) {
        entry *e = &c->entries[c->count];
        e->gain = INT32_MAX;
        c->count += candidate_draw(&e->candidate, &r, c->device, scope);
    }
    for (int mma = 1; mma < MM_MMA_END && !walk_is_narrowed(scope); mma++)
        if (!has_instruction(c, mma))
            draw_instruction(c, &r, *scope, mma);
    if (!scope->quick && !walk_is_narrowed(scope))
        draw_rare_rows(c, &r, scope);
}

/* In a quick walk, one emulated instruction stands for its whole family. */
static void reach_families(walk *w, const cover *c)
{
    for (const entry *e = c->entries; e < c->entries + c->count; e++)
        if (e->candidate.traits.emulated >= 0)
            w->reached[e->candidate.traits.emulated] = true;
}

/* A pair that seldom comes up by chance is often one row away from a step that was taken for
 * another rare pair. A quick or narrowed walk does not look for those. */
static void take_greedily(walk *w, cover *c, const walk_scope *scope)
{
    for (const entry *e; (e = best_entry(c, NULL, 0, 0)) && e->gain > 0;) {
        take(w, c, &e->candidate, !scope->quick && may_race_anew(w, &e->candidate));
        if (!scope->quick && !walk_is_narrowed(scope))
            add_neighbours(c, &e->candidate);
    }
}

bool walk_plan(walk *w, const mm_device *device, const walk_scope *scope)
{
    *w = (walk){.steps = calloc(MOST_STEPS, sizeof *w->steps)};
    cover *c = calloc(1, sizeof *c);
    entry *entries = malloc(DRAWS * sizeof *entries);
    bool has_memory = w->steps && c && entries;
    if (has_memory) {
        c->device = device;
        c->quick = scope->quick;
        c->entries = entries;
        draw_candidates(c, scope);
        if (!forces_any(scope))
            add_defaults(w, device, scope);
        if (!scope->quick)
            add_presets(w, c);
        take_greedily(w, c, scope);
        if (scope->quick)
            reach_families(w, c);
    } else {
        walk_destroy(w);
    }
    free(entries);
    free(c);
    return has_memory;
}

void walk_destroy(walk *w)
{
    free(w->steps);
    *w = (walk){0};
}

bool walk_could_reach(const variant_row *row, const mm_device *device, char why[MM_TEXT_SIZE])
{
    for (int emulate = MM_YES; emulate >= 0; emulate -= MM_YES)
        for (mm_type type = MM_INPUT_END - 1; type >= MM_F16; type--) {
            mm_choices forced = {.emulate = emulate};
            mm_key_values(&forced, row->key)[row->input] = row->value;
            mm_problem problem =
                form_problem(&(form){.input = type, .output = mm_type_output(type, 0)},
                             (extents){512, 512, 512, 1});
            mm_blueprint blueprint;
            if (mm_blueprint_choose(&blueprint, &problem, device, &forced, why))
                return true;
        }
    return false;
}
