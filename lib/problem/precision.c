#include "lib/problem/precision.h"

#include "lib/base/error.h"

_Static_assert((int)CLMM_PRECISION_FULL == MM_PRECISION_FULL &&
                   (int)CLMM_PRECISION_TF32 == MM_PRECISION_TF32 &&
                   (int)CLMM_PRECISION_SPLIT == MM_PRECISION_SPLIT,
               "clmm_precision is cast to mm_precision");

clmm_status mm_problem_read_precision(mm_problem *problem, const clmm_product *product)
{
    if ((unsigned)product->precision > CLMM_PRECISION_SPLIT)
        return mm_fail(CLMM_BAD_ARGUMENT, "product->precision is %d, but must be a clmm_precision",
                       (int)product->precision);
    if (problem->lhs.type == MM_F32 && problem->rhs.type == MM_F32)
        problem->precision = (mm_precision)product->precision;
    return CLMM_SUCCESS;
}
