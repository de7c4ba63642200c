/* trmm, trsm and trtrs. */
#include "lib/algorithm/routines/blocks.h"
#include "lib/algorithm/routines/leaves.h"
#include "lib/algorithm/routines/routines.h"

/* The triangle is filled up with zeros, and x is copied, so that the product may write it. */
static void multiply_leaf(mm_builder *b, mm_view triangle, mm_value alpha, mm_view x)
{
    int64_t used = b->used, width = mm_min(mm_most_cols(b, x), x.cols);
    mm_view square = mm_reserve_like(b, triangle),
            copies = mm_reserve_like(b, mm_cols(x, 0, width));
    mm_copy(b, square, triangle, NULL);
    for (int64_t left = 0; left < x.cols; left += width) {
        mm_view panel = mm_cols(x, left, mm_min(width, x.cols - left)),
                copy = mm_cols(copies, 0, panel.cols);
        mm_copy(b, copy, panel, NULL);
        mm_update(b, panel, alpha, square, copy, MM_VALUE(0));
    }
    b->used = used;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static void multiply(mm_builder *b, mm_view triangle, mm_value alpha, mm_view x, int64_t leaf)
{
    if (triangle.rows <= leaf) {
        multiply_leaf(b, triangle, alpha, x);
        return;
    }
    mm_halves squares = mm_diagonal_halves(triangle, leaf), xs = mm_row_halves(x, triangle, leaf);
    multiply(b, squares.second, alpha, xs.second, leaf);
    mm_update(b, xs.second, alpha, mm_off_diagonal(triangle, leaf), xs.first, MM_VALUE(1));
    multiply(b, squares.first, alpha, xs.first, leaf);
}

/* A leaf multiplies its zeros too. It is as large as makes that cost what its launches do. */
static int64_t best_leaf(const mm_builder *b, mm_view x)
{
    enum { LEAST = 128, MOST = 2048 };
    double work_of_launches = (double)b->job->residents * (b->job->recipe.on_cpu ? 1e6 : 1e7);
    int64_t leaf = LEAST;
    while (leaf < MOST && 4.0 * (double)(leaf * leaf) * (double)x.cols <= work_of_launches)
        leaf *= 2;
    return mm_min(leaf, mm_most_order(b, x.type));
}

static void clear(mm_builder *b, mm_view x)
{
    mm_combine(b, x, MM_VALUE(0), (mm_view){0}, MM_VALUE(0), (mm_view){0});
}

void mm_emit_trmm(mm_builder *b, const mm_problem *p)
{
    if (mm_is_zero(p->alpha))
        clear(b, p->rhs);
    else
        multiply(b, p->lhs, p->alpha, p->rhs, best_leaf(b, p->rhs));
}

/* NOLINTNEXTLINE(misc-no-recursion) */
void mm_solve(mm_builder *b, mm_view triangle, mm_value alpha, mm_view x)
{
    int leaf = mm_leaf_order(b);
    if (triangle.rows <= leaf) {
        mm_solve_leaf(b, triangle, alpha, x);
        return;
    }
    mm_halves squares = mm_diagonal_halves(triangle, leaf), xs = mm_row_halves(x, triangle, leaf);
    mm_solve(b, squares.first, alpha, xs.first);
    mm_eliminate(b, xs.second, mm_off_diagonal(triangle, leaf), xs.first, alpha);
    mm_solve(b, squares.second, MM_VALUE(1), xs.second);
}

void mm_emit_trsm(mm_builder *b, const mm_problem *p)
{
    if (mm_is_zero(p->alpha))
        clear(b, p->rhs);
    else
        mm_solve(b, p->lhs, p->alpha, p->rhs);
}

void mm_solve_if_sound(mm_builder *b, const mm_problem *p,
                       void (*solve)(mm_builder *b, const mm_problem *p, mm_view x))
{
    mm_view x = p->rhs;
    if (x.rows == 0 || x.cols == 0)
        return;
    int64_t width = mm_min(mm_most_cols(b, x), x.cols);
    mm_view copies = mm_reserve_like(b, mm_cols(x, 0, width));
    for (int64_t left = 0; left < x.cols; left += width) {
        mm_view panel = mm_cols(x, left, mm_min(width, x.cols - left)),
                copy = mm_cols(copies, 0, panel.cols);
        mm_copy(b, copy, panel, NULL);
        solve(b, p, copy);
        mm_copy(b, panel, copy, &p->operands[MM_INFO]);
    }
}

static void solve_triangular(mm_builder *b, const mm_problem *p, mm_view x)
{
    mm_solve(b, p->lhs, MM_VALUE(1), x);
}

void mm_emit_trtrs(mm_builder *b, const mm_problem *p)
{
    mm_inspect(b, p->operands[MM_INFO], p->lhs,
               p->lhs.structure == MM_UNIT_TRIANGULAR ? 0 : p->lhs.rows);
    mm_solve_if_sound(b, p, solve_triangular);
}
