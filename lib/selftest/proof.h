/* The small exact product that proves a feature. */
#ifndef MM_SELFTEST_PROOF_H
#define MM_SELFTEST_PROOF_H

#include "lib/blueprint/blueprint.h"
#include "lib/program/program.h"
#include "lib/selftest/features.h"

/* The kind of a pass in the disk cache. */
#define MM_PROOF_KIND "passed its self-test"

clmm_status mm_proof_blueprint(mm_blueprint *blueprint, const mm_feature *feature,
                               const mm_device *device);

/* Runs it on a private queue and checks every element, unless the disk cache says that the same
 * program has passed on this device and driver. A failure is never kept there, since its cause may
 * pass. */
clmm_status mm_prove(const mm_feature *feature, const mm_site *site, mm_programs *programs);

#endif
