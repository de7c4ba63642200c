#include "lib/api/recent.h"

#include <math.h>

static bool same_tensor(const mm_tensor *a, const mm_tensor *b)
{
    return a->type == b->type && a->conjugate == b->conjugate && a->write_only == b->write_only &&
           a->batch_stride == b->batch_stride && a->row_stride == b->row_stride &&
           a->col_stride == b->col_stride && a->offset == b->offset &&
           a->buffer_length == b->buffer_length && a->buffer_alignment == b->buffer_alignment;
}

/* The sign of a zero can reach the result. */
static bool same_real(double a, double b)
{
    return a == b && !signbit(a) == !signbit(b);
}

static bool same_problem(const mm_problem *a, const mm_problem *b)
{
    return a->m == b->m && a->n == b->n && a->k == b->k && a->batch == b->batch &&
           same_tensor(&a->lhs, &b->lhs) && same_tensor(&a->rhs, &b->rhs) &&
           same_tensor(&a->out, &b->out) && same_real(a->alpha.re, b->alpha.re) &&
           same_real(a->alpha.im, b->alpha.im) && same_real(a->beta.re, b->beta.re) &&
           same_real(a->beta.im, b->beta.im);
}

bool mm_recent_find(mm_recent *recent, const mm_question *question, mm_blueprint *blueprint)
{
    if (atomic_exchange(&recent->in_use, true))
        return false;
    bool found = same_problem(&recent->question.problem, &question->problem) &&
                 recent->question.scratch_limit == question->scratch_limit &&
                 recent->question.failed_features == question->failed_features;
    if (found)
        *blueprint = recent->blueprint;
    atomic_store(&recent->in_use, false);
    return found;
}

void mm_recent_keep(mm_recent *recent, const mm_question *question, const mm_blueprint *blueprint)
{
    if (atomic_exchange(&recent->in_use, true))
        return;
    recent->question = *question;
    recent->blueprint = *blueprint;
    atomic_store(&recent->in_use, false);
}
