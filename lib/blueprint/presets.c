#include "lib/blueprint/presets/words.h"

static const mm_preset_list *const lists[] = {&mm_nvidia_presets, &mm_amd_presets,
                                              &mm_intel_presets, &mm_portable_presets};

const mm_preset *mm_preset_at(int index)
{
    for (int i = 0; i < MM_COUNT(lists); index -= lists[i++]->count)
        if (index < lists[i]->count)
            return &lists[i]->presets[index];
    return NULL;
}

bool mm_preset_suits(const mm_preset *preset, const mm_device *device)
{
    int mma = preset->choices.mma;
    return preset->suits(device) &&
           (!mma || mm_instruction_is_native(&mm_instructions[mma], device));
}

bool mm_preset_replaces_unit(const mm_preset *preset)
{
    int mma = preset->choices.mma;
    return mma && mm_instructions[mma].input != MM_TF32 &&
           (preset->is_thin || preset->choices.width == 1);
}
