#include "lib/kernel/triangle.h"

#include "lib/base/arithmetic.h"
#include "lib/kernel/variants.h"

triangle_t mm_kernel_triangle(const mm_view *view)
{
    return (triangle_t){view->triangle, view->diagonal, view->structure == MM_HERMITIAN};
}

int64_t mm_output_blocks(const mm_problem *problem, int64_t block_rows, int64_t block_cols)
{
    int64_t across = mm_ceil_div(problem->n, block_cols), blocks = 0;
    if (!problem->out.triangle)
        return mm_ceil_div(problem->m, block_rows) * across;
    triangle_t triangle = mm_kernel_triangle(&problem->out);
    for (int64_t row = 0; row < problem->m; row += block_rows)
        blocks +=
            triangle_blocks(triangle, (int)row, (int)block_rows, (int)block_cols, (int)across);
    return blocks;
}

bands_t mm_triangle_bands(const params_t *params)
{
    enum { LEAST_HEIGHT = 16 };
    bands_t bands = {(int)mm_max(LEAST_HEIGHT, mm_ceil_div(params->blocks_m, TRIANGLE_BANDS)), {0}};
    unsigned blocks = 0;
    for (int band = 0, row = 0; band < TRIANGLE_BANDS; bands.ends[band++] = blocks)
        for (; row < mm_min((band + 1L) * bands.height, params->blocks_m); row++)
            blocks += (unsigned)triangle_blocks(params->triangle, row * params->block_m,
                                                params->block_m, params->block_n, params->blocks_n);
    return bands;
}

/* A routine's triangle begins at the corner, and its longer side is all stored. */
double mm_output_share(const mm_problem *problem)
{
    if (!problem->out.triangle)
        return 1;
    return 1 -
           0.5 * (double)mm_min(problem->m, problem->n) / (double)mm_max(problem->m, problem->n);
}

bool mm_triangle_accepts(const mm_recipe *recipe, char *why)
{
    const mm_variant *batch = &mm_batches[recipe->batch], *writer = &mm_writers[recipe->writer];
    /* Residues go to the workspace, where whole blocks may be written. */
    bool may_write = writer->takes_triangle || recipe->extras.reduces;
    return !recipe->triangle || (batch->takes_triangle && may_write) ||
           mm_refuse(why, "batch=%s with writer=%s cannot keep to a triangle", batch->name,
                     writer->name);
}
