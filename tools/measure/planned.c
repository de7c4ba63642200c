#include "tools/measure/planned.h"
#include "lib/api/handle.h"
#include "lib/base/error.h"
#include "tools/inner_sums.h"
#include <stdlib.h>

typedef struct {
    clmm_handle handle;
    clmm_plan plan;
    clmm_operand operands[OPERAND_COUNT];
    union {
        float narrow[2];
        double wide[2];
    } beta;
    clmm_run run;
} planned;

/* A public tensor with the arrays that it points to. */
typedef struct {
    int64_t shape[3], strides[3];
    clmm_tensor tensor;
} described;

static const clmm_tensor *describe(described *into, const mm_tensor *tensor, int64_t batch,
                                   int64_t rows, int64_t cols)
{
    *into = (described){
        .shape = {tensor->batch_stride ? batch : 1, rows, cols},
        .strides = {tensor->batch_stride, tensor->row_stride, tensor->col_stride},
        .tensor = {sizeof(clmm_tensor), (clmm_type)tensor->type, 3, into->shape, into->strides,
                   tensor->conjugate},
    };
    return &into->tensor;
}

static clmm_status create_plan(planned *state, const mm_problem *problem, const char *variants)
{
    described a, b, c;
    clmm_product product = {
        .size = sizeof product,
        .a = describe(&a, &problem->lhs, problem->batch, problem->m, problem->k),
        .b = describe(&b, &problem->rhs, problem->batch, problem->k, problem->n),
        .c = describe(&c, &problem->out, problem->batch, problem->m, problem->n),
        .variants = variants,
    };
    return clmm_plan_create(state->handle, &product, &state->plan);
}

static void describe_run(planned *state, const workload *work)
{
    for (operand_role role = OPERAND_A; role < OPERAND_COUNT; role++)
        state->operands[role] =
            (clmm_operand){.size = sizeof(clmm_operand),
                           .buffer = work->buffers[role],
                           .offset = problem_operand(&work->problem, role)->offset};
    mm_store(mm_type_sum(work->problem.lhs.type), &state->beta, 0, work->problem.beta);
    state->run = (clmm_run){.size = sizeof(clmm_run),
                            .a = &state->operands[OPERAND_A],
                            .b = &state->operands[OPERAND_B],
                            .c = &state->operands[OPERAND_C],
                            .beta = &state->beta};
}

static clmm_status enqueue(const contender *self)
{
    const planned *state = self->state;
    return clmm_plan_run(state->handle, state->plan, &state->run);
}

static double inner_sum_error(const planned *state, const mm_problem *problem)
{
    mm_choices chosen;
    char why[MM_TEXT_SIZE];
    if (!mm_choices_parse(&chosen, clmm_plan_describe(state->plan), why) ||
        !runs_on_nvidia_units(&chosen, &state->handle->runtime->device))
        return 0;
    return nvidia_inner_sum_error(problem->lhs.type, problem->k);
}

void planned_create(contender *self, const workload *work, clmm_handle handle, const char *variants)
{
    planned *state = calloc(1, sizeof *state);
    *self = (contender){.work = work, .enqueue = enqueue, .state = state};
    if (!state) {
        contender_note(self, mm_fail_memory("a plan"));
        return;
    }
    state->handle = handle;
    describe_run(state, work);
    contender_note(self, create_plan(state, &work->problem, variants));
    if (state->plan)
        self->leeway.inner_sum_error = inner_sum_error(state, &work->problem);
}

const char *planned_describe(const contender *self)
{
    const planned *state = self->state;
    return state && state->plan ? clmm_plan_describe(state->plan) : "";
}

void planned_destroy(contender *self)
{
    planned *state = self->state;
    if (state)
        clmm_plan_destroy(state->plan);
    free(state);
    self->state = NULL;
}
