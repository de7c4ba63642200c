/* Runs a program's exercise on the device. */
#ifndef MM_SELFTEST_PROOF_H
#define MM_SELFTEST_PROOF_H

#include "lib/program/program.h"

/* Builds the program, runs it on a private queue and checks every element, unless the disk cache
 * says that it has passed on this device and driver. A failure is never kept there, since its cause
 * may pass. */
clmm_status mm_prove(const mm_recipe *recipe, const mm_site *site, mm_programs *programs);

#endif
