/* A blueprint: every step of every pass in turn. */
#include "ref/ref.h"

#include <stdlib.h>
#include <string.h>

/* All ones is NaN in every type, so that a pass that reads what it did not write shows it. */
enum { NAN_BYTE = 0xFF };

static ref_extras extras_of(const mm_step *step, const mm_blueprint *blueprint,
                            const ref_extras *given, void *scratch)
{
    ref_extras extras = *given;
    for (int side = 0; side < SIDES; side++) {
        int from = (int)step->sides[side] - MM_IN_SIDE;
        extras.sides[side] = from >= 0 && from < SIDES
                                 ? given->sides[mm_side_given(blueprint, from)]
                             : step->sides[side] == MM_IN_SCRATCH ? scratch
                                                                  : NULL;
    }
    return extras;
}

ref_status mm_ref_product(const mm_blueprint *blueprint, const void *lhs, const void *rhs,
                          void *out)
{
    return mm_ref_product_with(blueprint, lhs, rhs, out, &(ref_extras){0});
}

ref_status mm_ref_product_with(const mm_blueprint *blueprint, const void *lhs, const void *rhs,
                               void *out, const ref_extras *extras)
{
    size_t scratch_bytes = (size_t)blueprint->scratch_bytes;
    void *scratch = malloc(scratch_bytes + 1);
    if (!scratch)
        return REF_NO_MEMORY;
    bool swapped = blueprint->choices.swap == MM_YES;
    const void *inputs[] = {[MM_IN_LHS] = swapped ? rhs : lhs,
                            [MM_IN_RHS] = swapped ? lhs : rhs,
                            [MM_IN_SCRATCH] = scratch,
                            [MM_IN_NOTHING] = NULL};
    ref_status status = REF_SUCCESS;
    for (int64_t pass = 0; pass < mm_pass_count(blueprint) && status == REF_SUCCESS; pass++) {
        mm_step steps[MM_MOST_STEPS];
        int count = mm_pass_steps(steps, blueprint, pass);
        memset(scratch, NAN_BYTE, scratch_bytes);
        for (const mm_step *step = steps; step < steps + count && status == REF_SUCCESS; step++) {
            ref_extras own = extras_of(step, blueprint, extras, scratch);
            status = mm_ref_step(step, inputs[step->lhs], inputs[step->rhs],
                                 step->out == MM_IN_OUT ? out : scratch, &own);
        }
    }
    free(scratch);
    return status;
}

const char *mm_ref_status_text(ref_status status)
{
    static const char *const texts[] = {
        [REF_SUCCESS] = "success",
        [REF_NO_MEMORY] = "there is not enough memory",
        [REF_NO_TWIN] = "a variant has no twin in plain C",
        [REF_OUTSIDE_TENSOR] = "a job reaches outside a tensor or its buffer",
        [REF_OUTSIDE_SLAB] = "an index leaves its part of local memory",
        [REF_SLOT_SHARED] = "two elements of a slab share a slot",
        [REF_SLOT_EMPTY] = "a tile reads a slot that was not filled",
        [REF_OUTPUT_MISCOUNTED] = "an element of the output is written too often or too seldom",
    };
    return texts[status];
}
