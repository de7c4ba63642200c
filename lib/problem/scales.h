/* The rules for quantized inputs and their scales. */
#ifndef MM_PROBLEM_SCALES_H
#define MM_PROBLEM_SCALES_H

#include "lib/problem/view.h"

clmm_status mm_check_input_types(const mm_view *a, const mm_view *b);

/* Reads a tensor's scales, and checks all of them but their extents. They stay absent if it has
 * none. */
clmm_status mm_scales_read(mm_view *scales, const char *name, const mm_view *owner);

/* Gives the views their inputs' scales, and says how many values of k share one; 0 is all. */
clmm_status mm_scales_of_inputs(mm_view views[MM_ROLES], int64_t blocks[2]);

#endif
