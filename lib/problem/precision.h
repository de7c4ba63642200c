/* What a caller permits for f32 inputs. */
#ifndef MM_PROBLEM_PRECISION_H
#define MM_PROBLEM_PRECISION_H

#include "lib/problem/problem.h"
#include <clmm.h>

/* The problem has its types. A permission means nothing for any but f32, and is then dropped. */
clmm_status mm_problem_read_precision(mm_problem *problem, const clmm_product *product);

#endif
