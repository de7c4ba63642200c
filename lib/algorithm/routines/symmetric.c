/* symm and hemm. A block off the diagonal serves twice as it lies, and one on it is copied whole.
 */
#include "lib/algorithm/routines/blocks.h"
#include "lib/algorithm/routines/leaves.h"
#include "lib/algorithm/routines/routines.h"

/* NOLINTNEXTLINE(misc-no-recursion) */
static void multiply(mm_builder *b, mm_view out, mm_value alpha, mm_view a, mm_view x,
                     mm_value beta)
{
    /* Halving saves half of the copy. Beside a wide product that is less than it costs. */
    enum { GRAIN = 128, WIDE = 1536, THIN_ORDER = 3584 };
    int64_t most = mm_min(mm_most_order(b, a.type), x.cols < WIDE ? THIN_ORDER : INT64_MAX);
    if (a.rows <= most) {
        int64_t used = b->used;
        mm_view whole = mm_reserve_like(b, a);
        mm_copy(b, whole, a, NULL);
        mm_update(b, out, alpha, whole, x, beta);
        b->used = used;
        return;
    }
    int64_t grain = mm_min(most, GRAIN);
    mm_halves squares = mm_diagonal_halves(a, grain), xs = mm_row_halves(x, a, grain),
              outs = mm_row_halves(out, a, grain);
    mm_view off = mm_off_diagonal(a, grain);
    multiply(b, outs.first, alpha, squares.first, xs.first, beta);
    multiply(b, outs.second, alpha, squares.second, xs.second, beta);
    mm_update(b, outs.second, alpha, off, xs.first, MM_VALUE(1));
    mm_update(b, outs.first, alpha,
              a.structure == MM_HERMITIAN ? mm_adjoint(off) : mm_transposed(off), xs.second,
              MM_VALUE(1));
}

void mm_emit_symm(mm_builder *b, const mm_problem *p)
{
    if (mm_is_zero(p->alpha))
        mm_combine(b, p->out, p->beta, p->out, MM_VALUE(0), (mm_view){0});
    else
        multiply(b, p->out, p->alpha, p->lhs, p->rhs, p->beta);
}

void mm_emit_hemm(mm_builder *b, const mm_problem *p)
{
    mm_emit_symm(b, p);
}
