/* Which programs work, as far as one runtime has found out.
 *
 * Choosing takes the driver and the features on trust, and the chosen programs are tested before
 * they first run. That takes no further build. A verdict speaks only of its own subject, so a
 * choice never depends on which calls came before it. */
#ifndef MM_ENGINE_SELFTEST_VERDICTS_H
#define MM_ENGINE_SELFTEST_VERDICTS_H

#include "lib/engine/selftest/features.h"
#include "lib/engine/selftest/subject.h"
#include "lib/kernel/variants.h"
#include "lib/program/program.h"

typedef struct mm_verdicts mm_verdicts;

/* Why a program is not to be used. It lasts as long as the verdicts do. */
typedef struct {
    clmm_status status;
    char why[MM_TEXT_SIZE]; /* one line */
} mm_objection;

/* NULL without memory. The caller keeps the programs alive, and what the site refers to. */
mm_verdicts *mm_verdicts_create(mm_site site, mm_programs *programs);
void mm_verdicts_destroy(mm_verdicts *verdicts);

/* Whether the driver is one on which only the programs that need a feature are tested. */
bool mm_verdicts_trust_driver(const mm_verdicts *verdicts);

/* Tests a subject unless it has a verdict, and logs a new objection. The objection is NULL
 * after a pass. Only a shortage is a failure of this call, and leaves no verdict. */
clmm_status mm_verdicts_try(mm_verdicts *verdicts, const mm_subject *subject,
                            const mm_objection **objection);

/* The same for a feature that the device claims, by a small program of its own. */
clmm_status mm_verdicts_settle(mm_verdicts *verdicts, int feature);

/* Why settling the feature failed, or NULL if it has not. */
const char *mm_verdicts_objection(const mm_verdicts *verdicts, int feature);

/* The last objection that was raised, or NULL. */
const mm_objection *mm_verdicts_newest(const mm_verdicts *verdicts);

#endif
