/* Runs every function of the public fragments on a device, for one definition at a time. */
#ifndef TOOLS_CHECK_FRAGMENTS_H
#define TOOLS_CHECK_FRAGMENTS_H

#include "lib/fragments/offers.h"
#include "tools/check/step.h"

typedef struct {
    clmm_mma mma;        /* without a prefix */
    const char *emulate; /* a target, or NULL */
} fragments_trial;

enum { MOST_FRAGMENTS_TRIALS = 2 * MM_MOST_OFFERS };

/* Lists every definition that the device has natively, with scales where they apply, and counts
 * them. A device that has none gets a few emulated ones. `type`, unless 0, is A's. */
int fragments_plan(fragments_trial trials[MOST_FRAGMENTS_TRIALS], const mm_device *device,
                   mm_type type);

bool fragments_run(step_report *report, const fragments_trial *wanted, clmm_handle handle);

#endif
