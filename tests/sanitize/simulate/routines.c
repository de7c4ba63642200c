#include "tests/sanitize/simulate/routines.h"

#include "lib/engine/handle.h"
#include "tools/check/routines.h"

bool small_routines_run(step_report *report, mm_type type, clmm_handle handle)
{
    bool on_cpu = handle->runtime->device.is_cpu;
    int64_t order = on_cpu ? 21 : 67;
    const routine_trial trials[] = {
        {.spec = {MM_ROUTINE_posv, type, {19, 35}, .form = 2}},
        {.spec = {MM_ROUTINE_trtrs, type, {5, 2}, 1, SYSTEM_SINGULAR}},
        {.spec = {MM_ROUTINE_getrs, type, {order, 3}, .form = 2}},
        {.spec = {MM_ROUTINE_getrf, type, {on_cpu ? 30 : 270, 3}, .form = 0}},
        {.spec = {MM_ROUTINE_getrf, type, {30, 3}, .form = 1},
         .leaves = on_cpu ? LEAVES_USUAL : LEAVES_SHARED},
        {.spec = {MM_ROUTINE_geam, type, {35, 3}, .form = 2}},
        {.spec = {MM_ROUTINE_norm, type, {67, 65}, .form = 0}},
        {.spec = {MM_ROUTINE_syr2k, type, {0, 35, 3}, .form = 2}},
        {.spec = {MM_ROUTINE_potrf, type, {on_cpu ? 19 : 170}, .form = 0}},
        {.spec = {MM_ROUTINE_syrk, type, {0, 35, 3}, .form = 2}},
        {.spec = {type == MM_C64 ? MM_ROUTINE_hemm : MM_ROUTINE_symm, type, {35, 3}, .form = 2}},
        {.spec = {MM_ROUTINE_trmm, type, {35, 3}, .form = 25}},
    };
    bool passed = true;
    for (int i = 0; i < MM_COUNT(trials) && passed; i++)
        passed = routine_trial_run(report, &trials[i], handle);
    return passed;
}
