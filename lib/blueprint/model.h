/* How long a GPU will take over a problem with a preset, without trying. */
#ifndef MM_BLUEPRINT_MODEL_H
#define MM_BLUEPRINT_MODEL_H

#include "lib/blueprint/presets.h"
#include "lib/problem/problem.h"

/* Stands for a way that cannot work, and is slower than any other. */
#define MM_HOPELESS 1e30

/* Settles the orientation, the splits and how inputs that are not aligned are loaded, as far as
 * `forced` leaves them open, and returns the expected nanoseconds. `choices` are the preset's,
 * with the forced ones in place. */
double mm_model_settle(mm_choices *choices, const mm_preset *preset, const mm_problem *problem,
                       const mm_device *device, const mm_choices *forced);

#endif
