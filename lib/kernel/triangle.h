/* What a triangular output changes in a product kernel: it has fewer blocks, and masks some. */
#ifndef MM_KERNEL_TRIANGLE_H
#define MM_KERNEL_TRIANGLE_H

#include "lib/kernel/params.h"
#include "lib/kernel/recipe.h"

triangle_t mm_kernel_triangle(const mm_view *view);

/* The blocks that touch the stored part of one matrix of the output. */
int64_t mm_output_blocks(const mm_problem *problem, int64_t block_rows, int64_t block_cols);

bands_t mm_triangle_bands(const params_t *params);

/* About the share of the output's elements that are stored. */
double mm_output_share(const mm_problem *problem);

bool mm_triangle_accepts(const mm_recipe *recipe, char *why);

#endif
