/* Where a tuning entry meets a call. */
#ifndef MM_API_TUNED_H
#define MM_API_TUNED_H

#include "lib/blueprint/blueprint.h"
#include "lib/program/runtime.h"

/* The blueprint of the entry that serves the problem, with its programs built. False if the caller
 * forces anything, or no entry serves, or the entry leaves the default, is refused or fails to
 * build. None of that is a failure of the call. */
bool mm_choose_tuned(mm_blueprint *blueprint, const mm_problem *problem, const mm_runtime *runtime,
                     const mm_device *device, const mm_choices *forced);

#endif
