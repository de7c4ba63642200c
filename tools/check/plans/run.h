/* Runs a scenario on whole numbers and then on reals. Each time its plan runs twice and must give
 * the same bits, which the definition judges. It judges ref/ on the same blueprint too. */
#ifndef TOOLS_CHECK_PLANS_RUN_H
#define TOOLS_CHECK_PLANS_RUN_H

#include "tools/check/plans/scenario.h"
#include "tools/check/step.h"

bool scenario_run(step_report *report, const char *group, const scenario *s, clmm_handle handle);

#endif
