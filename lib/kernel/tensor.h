/* What choosing needs to know of a tensor's strides. */
#ifndef MM_KERNEL_TENSOR_H
#define MM_KERNEL_TENSOR_H

#include "lib/kernel/recipe.h"
#include "lib/problem/problem.h"

/* An input as the kernel sees it: rows by k. */
static inline mm_view mm_input_view(const mm_problem *problem, int input)
{
    return input == MM_LHS ? problem->lhs : mm_transposed(problem->rhs);
}

/* When the strides tie, one axis has a single element, and the matrix runs along the other. */
static inline bool mm_runs_along_rows(const mm_view *tensor, int64_t rows)
{
    return tensor->col_stride == tensor->row_stride ? rows == 1
                                                    : tensor->col_stride < tensor->row_stride;
}

/* With k = 1 the strides tie only if the caller said that the input runs along k. Believing that
 * saves a program. */
static inline bool mm_input_is_k_major(const mm_problem *problem, int input)
{
    mm_view tensor = mm_input_view(problem, input);
    int64_t rows = input == MM_LHS ? problem->m : problem->n;
    return mm_runs_along_rows(&tensor, problem->k == 1 ? 1 : rows);
}

/* Whether every row starts at a multiple of `width` elements, which is a power of two. */
static inline bool mm_is_aligned(const mm_view *tensor, int64_t rows, int width)
{
    int64_t starts = tensor->offset | tensor->batch_stride | (rows == 1 ? 0 : tensor->row_stride);
    return (starts & (width - 1)) == 0 &&
           tensor->buffer_alignment >= width * mm_type_bytes(tensor->type);
}

/* Whether an input is dense in the direction that it runs, and aligned for vectors of `width`. */
static inline bool mm_input_has_vectors(const mm_problem *problem, int input, int width)
{
    mm_view tensor = mm_input_view(problem, input);
    int64_t lines = input == MM_LHS ? problem->m : problem->n;
    if (!mm_input_is_k_major(problem, input)) {
        tensor = mm_transposed(tensor);
        lines = problem->k;
    }
    return tensor.col_stride == 1 && mm_is_aligned(&tensor, lines, width);
}

/* Whether every line of an input starts a GPU's cache line. */
static inline bool mm_input_has_whole_lines(const mm_problem *problem, int input)
{
    return mm_input_has_vectors(problem, input, 128 / mm_type_bytes(problem->operands[input].type));
}

#endif
