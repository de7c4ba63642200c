/* What the routines are written in: blocks of views, and the products between them. */
#ifndef MM_ALGORITHM_ROUTINES_BLOCKS_H
#define MM_ALGORITHM_ROUTINES_BLOCKS_H

#include "lib/algorithm/algorithm.h"

#define MM_VALUE(real) ((mm_value){real, 0})

static inline bool mm_is_zero(mm_value value)
{
    return value.re == 0 && value.im == 0;
}

/* About half of a length above `leaf`, in whole leaves. */
static inline int64_t mm_half(int64_t length, int64_t leaf)
{
    return mm_round_up(mm_ceil_div(length, 2), leaf);
}

/* A triangle in three blocks, and the same two ranges of another matrix's rows. The stored block
 * off the diagonal has the rows of `second` and the columns of `first`. So a lower triangle's first
 * is its top left, and an upper one's is its bottom right. */
typedef struct {
    mm_view first, second;
} mm_halves;

mm_halves mm_diagonal_halves(mm_view triangle, int64_t leaf);
mm_view mm_off_diagonal(mm_view triangle, int64_t leaf);
mm_halves mm_row_halves(mm_view rows, mm_view triangle, int64_t leaf);

/* out = alpha lhs rhs + beta out, by the cheapest algorithm. The inputs are taken as general. */
void mm_update(mm_builder *b, mm_view out, mm_value alpha, mm_view lhs, mm_view rhs, mm_value beta);

/* out = beta out - lhs rhs, as a step of a solve or a factorization. */
void mm_eliminate(mm_builder *b, mm_view out, mm_view lhs, mm_view rhs, mm_value beta);

/* A matrix in the workspace that runs the way that `like` does. */
mm_view mm_reserve_like(mm_builder *b, mm_view like);

/* The columns of `x`, at least 1, and the order of a square, that a routine may copy at once. The
 * rest of the workspace is for its products. */
int64_t mm_most_cols(const mm_builder *b, mm_view x);
int64_t mm_most_order(const mm_builder *b, mm_type type);
bool mm_may_copy(const mm_builder *b, mm_view x);

#endif
