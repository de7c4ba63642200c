#include "lib/blueprint/presets/words.h"

static const mm_preset_list *const lists[] = {&mm_nvidia_presets, &mm_portable_presets};

const mm_preset *mm_preset_at(int index)
{
    for (int i = 0; i < MM_COUNT(lists); index -= lists[i++]->count)
        if (index < lists[i]->count)
            return &lists[i]->presets[index];
    return NULL;
}
