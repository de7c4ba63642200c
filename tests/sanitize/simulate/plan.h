/* A scenario of clmm check, cut down to what a simulator can run, in buffers that end with their
 * operands. */
#ifndef TESTS_SANITIZE_SIMULATE_PLAN_H
#define TESTS_SANITIZE_SIMULATE_PLAN_H

#include "tools/check/plans/scenario.h"
#include "tools/check/step.h"

bool plan_run(step_report *report, const char *group, const scenario *s, clmm_handle handle);

#endif
