/* The sink that runs a job in plain C. */
#include "ref/ref.h"

#include "lib/kernel/kernels.h"
#include "lib/problem/routine.h"
#include "ref/leaves.h"
#include "ref/listed.h"
#include "ref/ozaki.h"

#include <stdlib.h>
#include <string.h>

typedef struct {
    void *memories[MM_MEMORIES];
    const ref_extras *given;
    ref_status status;
} runner;

/* All ones is NaN in every type, so a step that reads what no step wrote shows it. */
static void spoil(void *state, int64_t offset, int64_t bytes)
{
    memset((char *)((runner *)state)->memories[MM_IN_WORKSPACE] + offset, 0xFF, (size_t)bytes);
}

static void shift_step(const mm_step *step, void *const *buffers)
{
    shift_step_t own;
    memcpy(&own, step->own, sizeof own);
    for (int input = MM_LHS; input <= MM_RHS; input++) {
        const shift_input_t *copy = &own.inputs[input];
        for (int64_t nth = 0; nth * copy->line.value < copy->vectors; nth++) {
            int64_t member = nth / copy->lines.value, line = nth % copy->lines.value;
            memcpy((char *)buffers[0] + copy->to + member * copy->member_pitch + line * copy->pitch,
                   (const char *)buffers[1 + input] + copy->from + member * copy->member_stride +
                       line * copy->line_stride,
                   (size_t)copy->line_bytes);
        }
    }
}

/* Of the kernels that have arguments of their own. */
static void (*const own_twins[MM_STEP_END])(const mm_step *, void *const *) = {
    [MM_STEP_LIST] = mm_ref_list_step,
    [MM_STEP_SHIFT] = shift_step,
    [MM_STEP_OZAKI_SURVEY] = mm_ref_ozaki_step,
    [MM_STEP_OZAKI_CERTIFY] = mm_ref_ozaki_step,
    [MM_STEP_OZAKI_SETTLE] = mm_ref_ozaki_step,
    [MM_STEP_OZAKI_CONVERT] = mm_ref_ozaki_step,
    [MM_STEP_OZAKI_REBUILD] = mm_ref_ozaki_step,
    [MM_STEP_COMBINE] = mm_ref_leaf_step,
    [MM_STEP_ADJOIN] = mm_ref_leaf_step,
    [MM_STEP_NORM] = mm_ref_leaf_step,
    [MM_STEP_INSPECT] = mm_ref_leaf_step,
    [MM_STEP_SOLVE] = mm_ref_leaf_step,
    [MM_STEP_SOLVE_SERIAL] = mm_ref_leaf_step,
    [MM_STEP_CHOLESKY] = mm_ref_leaf_step,
    [MM_STEP_CHOLESKY_SERIAL] = mm_ref_leaf_step,
    [MM_STEP_LU] = mm_ref_leaf_step,
    [MM_STEP_LU_SHARED] = mm_ref_leaf_step,
    [MM_STEP_SWAP] = mm_ref_leaf_step,
    [MM_STEP_SWAP_SERIAL] = mm_ref_leaf_step,
};

static clmm_status run_step(void *state, const mm_step *step)
{
    runner *r = state;
    void *buffers[MM_MOST_BUFFERS];
    for (int i = 0; i < MM_MOST_BUFFERS; i++)
        buffers[i] = r->memories[step->memories[i]];
    if (mm_kernels[step->recipe.step].own_buffers) {
        own_twins[step->recipe.step](step, buffers);
        return CLMM_SUCCESS;
    }
    ref_extras extras = *r->given;
    memcpy((void *)extras.sides, (void *)&buffers[MM_ARG_SIDE], sizeof extras.sides);
    extras.workspace = buffers[MM_ARG_WORKSPACE];
    r->status =
        mm_ref_step(step, buffers[MM_ARG_LHS], buffers[MM_ARG_RHS], buffers[MM_ARG_OUT], &extras);
    return r->status == REF_SUCCESS ? CLMM_SUCCESS : CLMM_UNSUPPORTED;
}

ref_status mm_ref_product(const mm_blueprint *blueprint, const void *lhs, const void *rhs,
                          void *out)
{
    return mm_ref_product_with(blueprint, lhs, rhs, out, &(ref_extras){0});
}

ref_status mm_ref_routine(const mm_blueprint *blueprint, void *const *arrays)
{
    return mm_ref_product_with(blueprint, arrays[MM_A], arrays[MM_B], arrays[MM_C],
                               &(ref_extras){.sides = {arrays[MM_PIVOTS], arrays[MM_INFO]}});
}

ref_status mm_ref_product_with(const mm_blueprint *blueprint, const void *lhs, const void *rhs,
                               void *out, const ref_extras *extras)
{
    mm_chooser chooser = mm_chooser_for(mm_target_named("avx2"));
    mm_builder measured = {.chooser = chooser, .list = extras->list, .may_skip = true};
    if (mm_build(&measured, blueprint) != CLMM_SUCCESS)
        return REF_REFUSED;
    void *workspace = malloc((size_t)measured.peak + 1);
    if (!workspace)
        return REF_NO_MEMORY;
    runner r = {{[MM_IN_OPERAND] = (void *)lhs, (void *)rhs, out, [MM_IN_WORKSPACE] = workspace},
                extras,
                REF_SUCCESS};
    memcpy((void *)&r.memories[MM_IN_OPERAND + MM_ROLE_SOURCE], (const void *)extras->sides,
           sizeof extras->sides);
    for (int field = 0; extras->list && field < FIELDS; field++)
        r.memories[MM_IN_FIELD + field] = (void *)extras->list->hosts[field];
    mm_builder b = {.sink = {&r, run_step, spoil}, .chooser = chooser, .list = extras->list};
    clmm_status status = mm_build(&b, blueprint);
    free(workspace);
    return status == CLMM_SUCCESS || r.status != REF_SUCCESS ? r.status : REF_REFUSED;
}

const char *mm_ref_status_text(ref_status status)
{
    static const char *const texts[] = {
        [REF_SUCCESS] = "success",
        [REF_NO_MEMORY] = "there is not enough memory",
        [REF_REFUSED] = "the job cannot be built",
        [REF_NO_TWIN] = "a variant has no twin in plain C",
        [REF_OUTSIDE_TENSOR] = "a job reaches outside a tensor or its buffer",
        [REF_OUTSIDE_SLAB] = "an index leaves its part of local memory",
        [REF_SLOT_SHARED] = "two elements of a slab share a slot",
        [REF_SLOT_EMPTY] = "a tile reads a slot that was not filled",
        [REF_OUTPUT_MISCOUNTED] = "an element of the output is written too often or too seldom",
    };
    return texts[status];
}
