/* One step's program, on the least problems that reach its edges, its ring and a further job.
 * Each operand fills its buffer from the first byte to the last, so that Oclgrind sees any access
 * outside it. */
#ifndef TESTS_SANITIZE_SIMULATE_PRODUCT_H
#define TESTS_SANITIZE_SIMULATE_PRODUCT_H

#include "tools/check/step.h"

mm_blueprint typical_blueprint(const walk_step *step, const mm_device *device);

/* In about the time of one simulated multiply-add. */
double product_cost(const mm_blueprint *blueprint);

bool product_run(step_report *report, const walk_step *step, clmm_handle handle);

#endif
