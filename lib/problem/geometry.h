/* The caller's tensors, as a user's function sees them. */
#ifndef MM_PROBLEM_GEOMETRY_H
#define MM_PROBLEM_GEOMETRY_H

#include <clmm.h>

typedef int64_t clmm_index;
#include "cl/args/user/geometry.cl"

/* The product has passed its checks. */
void mm_geometry_of(clmm_geometry geometry[CLMM_TENSORS], const clmm_product *product);

#endif
