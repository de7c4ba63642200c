/* The types that follow from a problem's inputs. */
#ifndef MM_PROBLEM_TYPES_H
#define MM_PROBLEM_TYPES_H

#include "lib/problem/problem.h"

static inline bool mm_type_is_quantized(mm_type type)
{
    return type == MM_I8 || type == MM_E4M3 || type == MM_E5M2 || type == MM_E2M1;
}

/* Whether it is more than a plain product of one type. Floats from i8 count: alpha is a scale. */
static inline bool mm_problem_is_quantized(const mm_problem *problem)
{
    return problem->lhs.type != problem->rhs.type || problem->lhs.type == MM_E2M1 ||
           problem->scales[0].type || problem->scales[1].type ||
           (problem->lhs.type == MM_I8 && !mm_type_is_integer(problem->out.type));
}

/* The type of the scalars, and of sums that leave a tile. */
static inline mm_type mm_problem_sum_type(const mm_problem *problem)
{
    return mm_problem_is_quantized(problem) ? MM_F32 : mm_type_sum(problem->lhs.type);
}

#endif
