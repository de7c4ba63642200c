/* Which of a description's features work, as far as one runtime has found out. A feature is taken
 * on trust for choosing, and tested before the first blueprint that needs it runs. So a choice
 * does not depend on which calls came before it. Features are indices into mm_features. */
#ifndef MM_SELFTEST_VERDICTS_H
#define MM_SELFTEST_VERDICTS_H

#include "lib/program/program.h"
#include "lib/selftest/features.h"

typedef struct mm_verdicts mm_verdicts;

/* NULL without memory. The caller keeps the programs alive, and what the site refers to. */
mm_verdicts *mm_verdicts_create(mm_site site, mm_programs *programs);
void mm_verdicts_destroy(mm_verdicts *verdicts);

/* Withdraws from a description the features that have failed. */
void mm_verdicts_apply(const mm_verdicts *verdicts, mm_device *device);

/* Tests the feature, unless it has a verdict. Only a lack of memory is a failure of this call, and
 * leaves it without one. */
clmm_status mm_verdicts_settle(mm_verdicts *verdicts, int feature);

/* Fails the feature for good, even after a pass, and logs that. */
void mm_verdicts_reject(mm_verdicts *verdicts, int feature, const char *why);

/* Why the feature failed, or NULL if it has not. */
const char *mm_verdicts_objection(const mm_verdicts *verdicts, int feature);

#endif
