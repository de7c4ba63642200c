#include "lib/api/tuned.h"
#include "lib/base/error.h"
#include "lib/base/log.h"
#include "lib/launch/launch.h"
#include <string.h>

static bool is_open(const mm_choices *choices)
{
    static const mm_choices nothing;
    return !choices || memcmp(choices, &nothing, sizeof nothing) == 0;
}

static void log_skipped(const mm_runtime *runtime, const mm_tuning_entry *entry, const char *why)
{
    mm_log("tuning entry skipped: %s:%d: %s", runtime->tuning.path.files[entry->file], entry->line,
           why);
}

/* A build that failed would take as long to fail again at every call. */
static bool builds(const mm_blueprint *blueprint, const mm_runtime *runtime, mm_tuning_entry *entry)
{
    if (mm_launch_prepare(runtime->programs, blueprint) == CLMM_SUCCESS)
        return true;
    if (!atomic_exchange(&entry->is_broken, true))
        log_skipped(runtime, entry, clmm_last_error());
    mm_retract_failure();
    return false;
}

/* The entries were timed in full precision. */
static bool gains_by_precision(const mm_problem *problem, const mm_device *device)
{
    mm_blueprint untuned;
    char why[MM_TEXT_SIZE];
    return problem->precision != MM_PRECISION_FULL &&
           mm_blueprint_choose(&untuned, problem, device, NULL, why) &&
           untuned.choices.precision != MM_AS_FULL;
}

bool mm_choose_tuned(mm_blueprint *blueprint, const mm_problem *problem, const mm_runtime *runtime,
                     const mm_device *device, const mm_choices *forced)
{
    /* The entries were timed without functions, and a user's mistake must not condemn one. */
    if (problem->fusion.text)
        return false;
    if (is_open(forced) && gains_by_precision(problem, device))
        return false;
    mm_choices tuned;
    mm_tuning_entry *entry =
        is_open(forced) ? mm_tuning_find(&tuned, &runtime->tuning, problem) : NULL;
    if (!entry || entry->is_broken || is_open(&tuned))
        return false;
    char why[MM_TEXT_SIZE];
    if (mm_blueprint_choose(blueprint, problem, device, &tuned, why))
        return builds(blueprint, runtime, entry);
    if (!atomic_exchange(&entry->was_refused, true))
        log_skipped(runtime, entry, why);
    return false;
}
