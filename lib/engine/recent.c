#include "lib/engine/recent.h"

#include "lib/kernel/tensor.h"

/* Up to the elements in the widest vector of any variant, or in a cache line. */
static int64_t alignment_of(const mm_view *tensor)
{
    uint64_t bits = (uint64_t)tensor->offset | (mm_type_bytes(tensor->type) > 1 ? 64 : 128);
    return (int64_t)(bits & -bits);
}

static bool alike_tensors(const mm_view *a, const mm_view *b)
{
    return a->type == b->type && a->conjugate == b->conjugate && a->write_only == b->write_only &&
           a->batch_stride == b->batch_stride && a->row_stride == b->row_stride &&
           a->col_stride == b->col_stride && alignment_of(a) == alignment_of(b) &&
           a->buffer_alignment == b->buffer_alignment;
}

static bool reads_out(const mm_problem *problem)
{
    return problem->beta.re != 0 || problem->beta.im != 0;
}

static bool alike_problems(const mm_problem *a, const mm_problem *b)
{
    bool is_alike = a->m == b->m && a->n == b->n && a->k == b->k && a->batch == b->batch &&
                    reads_out(a) == reads_out(b) && a->precision == b->precision &&
                    a->ozaki == b->ozaki;
    for (mm_role role = 0; role < MM_ROLES && is_alike; role++)
        is_alike = alike_tensors(&a->operands[role], &b->operands[role]);
    return is_alike;
}

bool mm_recent_find(mm_recent *recent, const mm_question *question, mm_blueprint *blueprint)
{
    if (atomic_exchange(&recent->in_use, true))
        return false;
    bool found = false;
    for (int i = 0; i < MM_RECENT_BLUEPRINTS && !found; i++) {
        found = alike_problems(&recent->questions[i].problem, &question->problem) &&
                recent->questions[i].workspace_limit == question->workspace_limit;
        if (found)
            *blueprint = recent->blueprints[i];
    }
    atomic_store(&recent->in_use, false);
    if (found)
        blueprint->problem = blueprint->choices.swap == MM_YES
                                 ? mm_transposed_problem(&question->problem)
                                 : question->problem;
    return found;
}

void mm_recent_keep(mm_recent *recent, const mm_question *question, const mm_blueprint *blueprint)
{
    if (atomic_exchange(&recent->in_use, true))
        return;
    recent->questions[recent->oldest] = *question;
    recent->blueprints[recent->oldest] = *blueprint;
    recent->oldest = (recent->oldest + 1) % MM_RECENT_BLUEPRINTS;
    atomic_store(&recent->in_use, false);
}
