/* Tells a program that does not work on a device from a device that is short of something for the
 * moment. Only the first may be remembered, or a passing shortage would change later results. */
#ifndef MM_PROGRAM_TRIAL_H
#define MM_PROGRAM_TRIAL_H

#include "lib/program/program.h"

/* Builds or runs a program. */
typedef clmm_status mm_attempt(const void *data);

/* Makes the attempt, perhaps twice. Fails if that shows nothing about the program. Otherwise the
 * attempt's status is in `outcome`, and its failure, if any, is this thread's last. */
clmm_status mm_trial(clmm_status *outcome, mm_attempt *attempt, const void *data,
                     const mm_site *site);

#endif
