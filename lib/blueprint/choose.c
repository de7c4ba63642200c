/* Picks among the presets: the nearest to what was forced, and of those the fastest. */
#include "lib/base/arithmetic.h"
#include "lib/blueprint/blueprint.h"
#include "lib/blueprint/cpu.h"
#include "lib/blueprint/model.h"

#include <string.h>

/* More than any one type has. */
enum { MOST_CANDIDATES = 32 };

typedef struct {
    mm_choices choices;
    int distance;
    double time;
} candidate;

static bool takes_tile(const mm_preset *preset, const mm_choices *forced)
{
    int tile = forced->tile;
    if (!tile && (forced->mma || forced->emulate == MM_YES))
        tile = MM_TILE_ACCELERATED;
    return !tile || tile == preset->choices.tile;
}

/* Forces the choices, and says how far that and the device are from what the preset is for. */
static int adapt(mm_choices *choices, const mm_preset *preset, const mm_device *device,
                 const mm_choices *forced)
{
    if (forced->global && forced->global != choices->global)
        choices->slabs = 0;
    if (forced->tiles[MM_LHS] || forced->partitions[MM_LHS] || forced->slabs)
        choices->residents = 0;
    return 2 * mm_choices_force(choices, forced) + !preset->suits(device);
}

static double settle(mm_choices *choices, const mm_preset *preset, const mm_problem *problem,
                     const mm_device *device, const mm_choices *forced)
{
    if (choices->global == MM_GLOBAL_SWEEP)
        return mm_cpu_settle(choices, problem, device, forced);
    if (preset->rates.full == 0)
        return MM_HOPELESS;
    choices->residents = (int)mm_max(choices->residents, 1);
    double time = mm_model_settle(choices, preset, problem, device, forced);
    /* A vector runs whichever way it likes, which would double the programs of every preset. */
    bool has_vector = problem->m == 1 || problem->n == 1;
    return has_vector && !preset->is_thin ? 1000 * time : time;
}

static int list_candidates(candidate *candidates, const mm_problem *problem,
                           const mm_device *device, const mm_choices *forced)
{
    static const mm_choices nothing;
    bool is_free = !forced || memcmp(forced, &nothing, sizeof nothing) == 0;
    forced = is_free ? &nothing : forced;
    int count = 0;
    for (const mm_preset *preset = mm_presets; preset->types && count < MOST_CANDIDATES; preset++) {
        if (!(preset->types >> problem->lhs.type & 1) ||
            !(is_free ? preset->suits(device) : takes_tile(preset, forced)))
            continue;
        candidate *next = &candidates[count++];
        next->choices = preset->choices;
        next->distance = is_free ? 0 : adapt(&next->choices, preset, device, forced);
        next->time = settle(&next->choices, preset, problem, device, forced);
    }
    return count;
}

/* Moves the best to the front. Among equals the earlier preset stays ahead. */
static void bring_best_forward(candidate *candidates, int count)
{
    int best = 0;
    for (int i = 1; i < count; i++)
        if (candidates[i].distance != candidates[best].distance
                ? candidates[i].distance < candidates[best].distance
                : candidates[i].time < candidates[best].time)
            best = i;
    candidate first = candidates[best];
    memmove(candidates + 1, candidates, best * sizeof *candidates);
    candidates[0] = first;
}

bool mm_blueprint_choose(mm_blueprint *blueprint, const mm_problem *problem,
                         const mm_device *device, const mm_choices *forced, char why[MM_TEXT_SIZE])
{
    candidate candidates[MOST_CANDIDATES];
    int count = list_candidates(candidates, problem, device, forced);
    if (count == 0)
        return mm_refuse(why, "that tile does not multiply %s", mm_type_name(problem->lhs.type));
    for (int i = 0; i < count; i++) {
        bring_best_forward(candidates + i, count - i);
        if (mm_blueprint_make(blueprint, problem, device, &candidates[i].choices, NULL))
            return true;
    }
    /* Only now is a reason worth its time. */
    return mm_blueprint_make(blueprint, problem, device, &candidates[0].choices, why);
}
