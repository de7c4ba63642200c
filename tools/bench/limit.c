#include "tools/bench/limit.h"
#include "lib/base/error.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

const char *parse_peak(void *value, const char *text)
{
    hardware_limit *limit = value;
    const char *equals = strchr(text, '=');
    char name[16];
    mm_type type = MM_F32;
    snprintf(name, sizeof name, "%.*s", (int)strcspn(text, "="), text);
    if (!equals || mm_parse_type(&type, name) || parse_positive(&limit->gflops[type], equals + 1))
        return "a type and its GFLOP/s, as in f64=67000";
    return NULL;
}

bool limit_is_given(const hardware_limit *limit)
{
    return limit->gbytes_per_second > 0;
}

clmm_status limit_check(const hardware_limit *limit)
{
    bool has_peak = false;
    for (mm_type type = MM_F16; type < MM_INPUT_END; type++)
        has_peak |= limit->gflops[type] > 0;
    if (has_peak != limit_is_given(limit))
        return mm_fail(CLMM_BAD_ARGUMENT, "give both --peak and --bandwidth, or neither");
    return CLMM_SUCCESS;
}

double limit_seconds(const hardware_limit *limit, const shape *item)
{
    double peak = limit->gflops[item->type];
    if (peak == 0)
        return 0;
    return 1e-9 * fmax(shape_flops(item) / peak, shape_bytes(item) / limit->gbytes_per_second);
}
