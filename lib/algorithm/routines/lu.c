/* getrf, getrs and gesv. */
#include "lib/algorithm/routines/blocks.h"
#include "lib/algorithm/routines/leaves.h"
#include "lib/algorithm/routines/routines.h"

/* Takes the `count` factored columns from the `first` on from the `cols` columns after them. */
static void eliminate(mm_builder *b, const mm_problem *p, int64_t first, int64_t count,
                      int64_t cols)
{
    mm_view a = p->lhs;
    int64_t end = first + count;
    mm_view lower =
        mm_structured(mm_block(a, first, first, count, count), MM_UNIT_TRIANGULAR, MM_LOWER);
    mm_view upper = mm_block(a, first, end, count, cols);
    mm_exchange_rows(b, mm_cols(a, end, cols),
                     (mm_exchanges){p->operands[MM_PIVOTS], first, .count = count});
    mm_solve(b, lower, MM_VALUE(1), upper);
    mm_eliminate(b, mm_block(a, end, end, a.rows - end, cols),
                 mm_block(a, end, first, a.rows - end, count), upper, MM_VALUE(1));
}

/* Factors `count` columns from the `first` on, from the diagonal down. */
/* NOLINTNEXTLINE(misc-no-recursion) */
static void factor(mm_builder *b, const mm_problem *p, int64_t first, int64_t count)
{
    mm_view a = p->lhs, pivots = p->operands[MM_PIVOTS];
    int width = mm_panel_width(b, a.rows - first);
    if (count <= width) {
        mm_lu_panel(b, mm_block(a, first, first, a.rows - first, count), first, pivots,
                    p->operands[MM_INFO]);
        return;
    }
    int64_t half = mm_half(count, width);
    factor(b, p, first, half);
    eliminate(b, p, first, half, count - half);
    factor(b, p, first + half, count - half);
    mm_exchange_rows(b, mm_cols(a, first, half),
                     (mm_exchanges){pivots, first + half, .count = count - half});
}

void mm_emit_getrf(mm_builder *b, const mm_problem *p)
{
    int64_t least = mm_min(p->lhs.rows, p->lhs.cols);
    if (least == 0) {
        mm_inspect(b, p->operands[MM_INFO], p->lhs, 0);
        return;
    }
    factor(b, p, 0, least);
    if (p->lhs.cols > least)
        eliminate(b, p, 0, least, p->lhs.cols - least);
}

/* A is P^T L U, so its transpose is U^T L^T P. */
static void solve(mm_builder *b, const mm_problem *p, mm_view x)
{
    bool transposes = p->transposes_a;
    mm_exchanges exchanges = {p->operands[MM_PIVOTS], 0, x.rows, transposes,
                              !(p->writes >> MM_PIVOTS & 1)};
    if (!transposes)
        mm_exchange_rows(b, x, exchanges);
    mm_solve(b, mm_structured(p->lhs, transposes ? MM_TRIANGULAR : MM_UNIT_TRIANGULAR, MM_LOWER),
             MM_VALUE(1), x);
    mm_solve(b, mm_structured(p->lhs, transposes ? MM_UNIT_TRIANGULAR : MM_TRIANGULAR, MM_UPPER),
             MM_VALUE(1), x);
    if (transposes)
        mm_exchange_rows(b, x, exchanges);
}

void mm_emit_getrs(mm_builder *b, const mm_problem *p)
{
    solve(b, p, p->rhs);
}

void mm_emit_gesv(mm_builder *b, const mm_problem *p)
{
    mm_emit_getrf(b, p);
    mm_solve_if_sound(b, p, solve);
}
