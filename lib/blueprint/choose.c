/* Picks among the presets. */
#include "lib/blueprint/blueprint.h"
#include "lib/blueprint/presets.h"

/* Stands for a preset that is not to be tried. */
enum { NEVER = 1000 };

/* Forces the choices, and says how far that and the device are from what the preset is for. */
static int adapt(mm_choices *choices, const mm_preset *preset, const mm_problem *problem,
                 const mm_device *device, const mm_choices *forced)
{
    if (!(preset->types >> problem->lhs.type & 1))
        return NEVER;
    *choices = preset->choices;
    int tile = forced->tile;
    if (!tile && (forced->mma || forced->emulate == MM_YES))
        tile = MM_TILE_ACCELERATED;
    if (tile && tile != choices->tile)
        return NEVER;
    if (forced->global && forced->global != choices->global)
        choices->slabs = 0;
    int changes = mm_choices_force(choices, forced);
    return 2 * changes + !preset->suits(device);
}

bool mm_blueprint_choose(mm_blueprint *blueprint, const mm_problem *problem,
                         const mm_device *device, const mm_choices *forced, char why[MM_TEXT_SIZE])
{
    static const mm_choices nothing;
    forced = forced ? forced : &nothing;
    mm_choices choices, closest = {0};
    int best = NEVER, nearest = NEVER;
    for (const mm_preset *preset = mm_presets; preset->types && best > 0; preset++) {
        int distance = adapt(&choices, preset, problem, device, forced);
        mm_blueprint candidate;
        if (distance < best && mm_blueprint_make(&candidate, problem, device, &choices, NULL)) {
            *blueprint = candidate;
            best = distance;
        } else if (distance < nearest) {
            closest = choices;
            nearest = distance;
        }
    }
    if (best < NEVER)
        return true;
    if (nearest == NEVER)
        return mm_refuse(why, "that tile does not multiply %s", mm_type_name(problem->lhs.type));
    /* Only now is a reason worth its time. */
    return mm_blueprint_make(blueprint, problem, device, &closest, why);
}
