/* The products whose output is a triangle. The product kernel keeps to that by itself. */
#include "lib/algorithm/routines/blocks.h"
#include "lib/algorithm/routines/leaves.h"
#include "lib/algorithm/routines/routines.h"

static mm_view mirrored(mm_view view, const mm_problem *p)
{
    return p->out.structure == MM_HERMITIAN ? mm_adjoint(view) : mm_transposed(view);
}

void mm_emit_gemmt(mm_builder *b, const mm_problem *p)
{
    mm_update(b, p->out, p->alpha, p->lhs, p->rhs, p->beta);
}

void mm_emit_syrk(mm_builder *b, const mm_problem *p)
{
    mm_update(b, p->out, p->alpha, p->lhs, mirrored(p->lhs, p), p->beta);
}

void mm_emit_herk(mm_builder *b, const mm_problem *p)
{
    mm_emit_syrk(b, p);
}

/* A B' + B A' is [A B] [B A]'. A copy of the inputs costs less than a second pass over the output,
 * unless k is long. */
static bool is_one_product(const mm_builder *b, const mm_problem *p, mm_view adjoined)
{
    enum { SHORT = 512 };
    int64_t k = p->lhs.cols;
    return k > 0 && p->lhs.rows > 0 && !mm_is_zero(p->alpha) &&
           k <= mm_max(p->lhs.rows / 4, SHORT) && mm_may_copy(b, adjoined);
}

void mm_emit_syr2k(mm_builder *b, const mm_problem *p)
{
    mm_value other = {p->alpha.re, p->out.structure == MM_HERMITIAN ? -p->alpha.im : p->alpha.im};
    int64_t k = p->lhs.cols;
    mm_view adjoined = mm_cols(p->lhs, 0, 3 * k);
    if (other.im == p->alpha.im && is_one_product(b, p, adjoined)) {
        adjoined = mm_reserve_like(b, adjoined);
        mm_adjoin(b, adjoined, p->lhs, p->rhs);
        mm_update(b, p->out, p->alpha, mm_cols(adjoined, 0, 2 * k),
                  mirrored(mm_cols(adjoined, k, 2 * k), p), p->beta);
        return;
    }
    mm_update(b, p->out, p->alpha, p->lhs, mirrored(p->rhs, p), p->beta);
    mm_update(b, p->out, other, p->rhs, mirrored(p->lhs, p), MM_VALUE(1));
}

void mm_emit_her2k(mm_builder *b, const mm_problem *p)
{
    mm_emit_syr2k(b, p);
}
