/* Reduces the structs of the plan interface to a problem. Nothing here calls OpenCL. */
#ifndef MM_PROBLEM_PRODUCT_H
#define MM_PROBLEM_PRODUCT_H

#include "lib/problem/footprint.h"
#include "lib/problem/operand.h"

/* Copy a caller's struct of any version. The other functions here take only such copies. */
clmm_status mm_product_read(clmm_product *whole, const clmm_product *product);
clmm_status mm_run_read(clmm_run *whole, const clmm_run *run);

/* Types, sizes and strides, with alpha = 1 and beta = 0. */
clmm_status mm_problem_from_product(mm_problem *problem, const clmm_product *product);

/* Gives such a problem the scalars and offsets of a run, and hands back the run's buffers. */
clmm_status mm_problem_apply_run(mm_problem *problem, mm_memory buffers[MM_ROLES],
                                 const clmm_run *run);

#endif
