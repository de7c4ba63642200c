#include "lib/device/units.h"

#include "lib/base/arithmetic.h"

#include <string.h>

mm_units mm_nvidia_units(int sm)
{
    return sm >= 90   ? MM_UNITS_SM90
           : sm >= 89 ? MM_UNITS_SM89
           : sm >= 80 ? MM_UNITS_SM80
           : sm >= 75 ? MM_UNITS_SM75
                      : MM_UNITS_NONE;
}

static bool has_word(const char *words, const char *word, size_t length)
{
    while (*(words += strspn(words, " "))) {
        size_t span = strcspn(words, " ");
        if (span == length && strncmp(words, word, length) == 0)
            return true;
        words += span;
    }
    return false;
}

/* Only targets that are known: the compiler admits to builtins that a target lacks, and then
 * crashes on them. The user may have set another width of waves than the instructions'. */
mm_units mm_amd_units(const char *name, int wave_width)
{
    static const struct {
        const char *targets;
        int wave_width;
        mm_units units;
    } families[] = {
        {"gfx90a", 64, MM_UNITS_GFX90A},
        {"gfx942", 64, MM_UNITS_GFX942},
        {"gfx950", 64, MM_UNITS_GFX950},
        {"gfx1100 gfx1101 gfx1102 gfx1103 gfx1150 gfx1151 gfx1152 gfx1153", 32, MM_UNITS_GFX11},
        {"gfx1200 gfx1201", 32, MM_UNITS_GFX12},
    };
    for (int i = 0; i < MM_COUNT(families); i++)
        if (has_word(families[i].targets, name, strcspn(name, ":")) &&
            wave_width == families[i].wave_width)
            return families[i].units;
    return MM_UNITS_NONE;
}

/* The instructions are for the smallest sub-group that the device has. */
mm_units mm_intel_units(const char *extensions, const size_t *sizes, int count)
{
    static const char extension[] = "cl_intel_subgroup_matrix_multiply_accumulate";
    if (!has_word(extensions, extension, strlen(extension)))
        return MM_UNITS_NONE;
    size_t least = SIZE_MAX;
    for (int i = 0; i < count; i++)
        if (sizes[i] && sizes[i] < least)
            least = sizes[i];
    return least == 8 ? MM_UNITS_XE8 : least == 16 ? MM_UNITS_XE16 : MM_UNITS_NONE;
}

int mm_intel_cores(mm_units units, int engines)
{
    int per_core = units == MM_UNITS_XE8 ? 16 : units == MM_UNITS_XE16 ? 8 : 1;
    return (int)mm_ceil_div(engines, per_core);
}
