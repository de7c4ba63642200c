/* potrf, potrs and posv. */
#include "lib/algorithm/routines/blocks.h"
#include "lib/algorithm/routines/leaves.h"
#include "lib/algorithm/routines/routines.h"

/* Factors columns of a lower triangle, from the diagonal down to the last row. The first of them is
 * number `first`. Taking all their rows at once halves the launches. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void factor(mm_builder *b, mm_view a, int64_t first, mm_view info)
{
    int leaf = mm_leaf_order(b);
    if (a.cols <= leaf) {
        int64_t done = mm_cholesky_leaf(b, a, first, info);
        mm_solve_leaf(b, mm_conjugated(mm_rows(a, 0, a.cols)), MM_VALUE(1),
                      mm_transposed(mm_general(mm_rows(a, done, a.rows - done))));
        return;
    }
    int64_t half = mm_half(a.cols, leaf);
    mm_view left = mm_block(a, half, 0, a.rows - half, half);
    mm_view right = mm_block(a, half, half, a.rows - half, a.cols - half);
    factor(b, mm_cols(a, 0, half), first, info);
    mm_eliminate(b, right, left, mm_adjoint(mm_rows(left, 0, right.cols)), MM_VALUE(1));
    factor(b, right, first + half, info);
}

/* If A = U^H U, then the transpose of A has the lower factor U^T. */
void mm_emit_potrf(mm_builder *b, const mm_problem *p)
{
    if (p->lhs.rows == 0)
        mm_inspect(b, p->operands[MM_INFO], p->lhs, 0);
    else
        factor(b, mm_transposed_if(p->lhs.triangle == MM_UPPER, p->lhs), 0, p->operands[MM_INFO]);
}

static void solve(mm_builder *b, const mm_problem *p, mm_view x)
{
    mm_view stored = mm_structured(p->lhs, MM_TRIANGULAR, p->lhs.triangle);
    mm_view lower = stored.triangle == MM_LOWER ? stored : mm_adjoint(stored);
    mm_solve(b, lower, MM_VALUE(1), x);
    mm_solve(b, mm_adjoint(lower), MM_VALUE(1), x);
}

void mm_emit_potrs(mm_builder *b, const mm_problem *p)
{
    solve(b, p, p->rhs);
}

void mm_emit_posv(mm_builder *b, const mm_problem *p)
{
    mm_emit_potrf(b, p);
    mm_solve_if_sound(b, p, solve);
}
