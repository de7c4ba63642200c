#include "lib/problem/product.h"
#include "lib/base/error.h"
#include "lib/base/sized.h"
#include "lib/problem/check.h"
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

_Static_assert((int)CLMM_F16 == MM_F16 && (int)CLMM_BF16 == MM_BF16 && (int)CLMM_F32 == MM_F32 &&
                   (int)CLMM_F64 == MM_F64 && (int)CLMM_C64 == MM_C64 &&
                   (int)CLMM_C128 == MM_C128 && (int)CLMM_I8 == MM_I8 &&
                   (int)CLMM_E4M3 == MM_E4M3 && (int)CLMM_E5M2 == MM_E5M2 &&
                   (int)CLMM_I32 == MM_I32 && (int)CLMM_TF32 == MM_TF32 &&
                   (int)CLMM_E2M1 == MM_E2M1 && (int)CLMM_UE8M0 == MM_UE8M0,
               "clmm_type is cast to mm_type");

enum { BATCH, ROWS, COLS };

/* A caller's tensor, brought to rank 3. */
typedef struct {
    const char *name;
    mm_type type;
    bool conjugate;
    mm_axis axes[MM_AXES];
} view;

static clmm_status check_members(const char *name, const clmm_tensor *tensor)
{
    MM_TRY(mm_check_sized(name, tensor, sizeof *tensor));
    if (tensor->type < CLMM_F16 || (int)tensor->type >= MM_TYPE_END)
        return mm_fail(CLMM_BAD_ARGUMENT, "%s->type is %d, but must be a clmm_type", name,
                       (int)tensor->type);
    if (tensor->rank < 2 || tensor->rank > MM_AXES)
        return mm_fail(tensor->rank < 2 ? CLMM_BAD_ARGUMENT : CLMM_UNSUPPORTED,
                       "%s->rank is %d, but must be 2 or 3", name, (int)tensor->rank);
    if (!tensor->shape)
        return mm_fail(CLMM_BAD_ARGUMENT, "%s->shape is NULL, but must hold %d extents", name,
                       (int)tensor->rank);
    if (tensor->conjugate != 0 && tensor->conjugate != 1)
        return mm_fail(CLMM_BAD_ARGUMENT, "%s->conjugate is %" PRId64 ", but must be 0 or 1", name,
                       tensor->conjugate);
    return CLMM_SUCCESS;
}

static clmm_status check_entry(const char *name, const char *array, int index, int64_t value)
{
    if (value < 0)
        return mm_fail(CLMM_BAD_ARGUMENT, "%s->%s[%d] is %" PRId64 ", but must not be negative",
                       name, array, index, value);
    return CLMM_SUCCESS;
}

static clmm_status fail_overflow(const char *name)
{
    return mm_fail(CLMM_BAD_ARGUMENT,
                   "the shape and strides of %s give a size that overflows 64 bits", name);
}

static clmm_status read_axes(view *v, const clmm_tensor *tensor)
{
    int64_t packed = 1;
    v->axes[BATCH].extent = 1;
    for (int i = tensor->rank - 1, at = COLS; i >= 0; i--, at--) {
        mm_axis axis = {tensor->shape[i], tensor->strides ? tensor->strides[i] : packed};
        if (at == BATCH && axis.extent == 1)
            axis.stride = 0;
        MM_TRY(check_entry(v->name, "shape", i, axis.extent));
        MM_TRY(check_entry(v->name, "strides", i, axis.stride));
        if (!tensor->strides && __builtin_mul_overflow(packed, axis.extent, &packed))
            return fail_overflow(v->name);
        v->axes[at] = axis;
    }
    return CLMM_SUCCESS;
}

static clmm_status read_tensor(view *v, const char *name, const clmm_tensor *tensor)
{
    MM_TRY(check_members(name, tensor));
    *v = (view){.name = name, .type = (mm_type)tensor->type, .conjugate = tensor->conjugate};
    return read_axes(v, tensor);
}

static clmm_status refuse_output(mm_type input, mm_type output)
{
    char fitting[32] = "";
    for (int nth = 0, count = mm_type_output_count(input); nth < count; nth++) {
        size_t used = strlen(fitting);
        const char *joint = nth == count - 1 ? " or " : ", ";
        (void)snprintf(fitting + used, sizeof fitting - used, "%s%s", nth ? joint : "",
                       mm_type_name(mm_type_output(input, nth)));
    }
    return mm_fail(CLMM_UNSUPPORTED, "c->type is %s, but must be %s for %s inputs",
                   mm_type_name(output), fitting, mm_type_name(input));
}

static clmm_status check_types(const view *a, const view *b, const view *c)
{
    if (a->type >= MM_INPUT_END)
        return mm_fail(CLMM_UNSUPPORTED, "a->type is %s, but must be one of " MM_INPUT_NAMES,
                       mm_type_name(a->type));
    if (b->type != a->type)
        return mm_fail(CLMM_UNSUPPORTED, "b->type is %s, but must be that of a, %s",
                       mm_type_name(b->type), mm_type_name(a->type));
    if (!mm_type_has_output(a->type, c->type))
        return refuse_output(a->type, c->type);
    if (c->conjugate)
        return mm_fail(CLMM_BAD_ARGUMENT, "c->conjugate is 1, but only a and b can be conjugated");
    return CLMM_SUCCESS;
}

static clmm_status check_agree(const view *one, int axis, const view *other, int other_axis)
{
    static const char *const counted[MM_AXES] = {"matrices in its batch", "rows", "columns"};
    int64_t extent = one->axes[axis].extent;
    int64_t other_extent = other->axes[other_axis].extent;
    if (extent == other_extent || (axis == BATCH && extent == 1))
        return CLMM_SUCCESS;
    return mm_fail(CLMM_BAD_ARGUMENT, "%s has %" PRId64 " %s, but %s has %" PRId64 " %s", one->name,
                   extent, counted[axis], other->name, other_extent, counted[other_axis]);
}

static clmm_status check_shapes(const view *a, const view *b, const view *c)
{
    MM_TRY(check_agree(a, COLS, b, ROWS));
    MM_TRY(check_agree(a, ROWS, c, ROWS));
    MM_TRY(check_agree(b, COLS, c, COLS));
    MM_TRY(check_agree(a, BATCH, c, BATCH));
    return check_agree(b, BATCH, c, BATCH);
}

static mm_tensor tensor_from(const view *v)
{
    return (mm_tensor){
        .type = v->type,
        .conjugate = v->conjugate && mm_type_is_complex(v->type),
        .batch_stride = v->axes[BATCH].stride,
        .row_stride = v->axes[ROWS].stride,
        .col_stride = v->axes[COLS].stride,
    };
}

static clmm_status check_footprints(const mm_problem *problem)
{
    for (mm_role role = 0; role < MM_ROLES; role++) {
        mm_footprint footprint = mm_footprint_of(problem, role);
        if (mm_footprint_length(&footprint) < 0)
            return fail_overflow(mm_buffer_name(role));
    }
    mm_footprint out = mm_footprint_of(problem, MM_ROLE_OUT);
    if (mm_footprint_overlaps_itself(&out))
        return mm_fail(CLMM_BAD_ARGUMENT,
                       "c->strides are %" PRId64 " by batch, %" PRId64 " by row and %" PRId64
                       " by column, so elements of C overlap, but each must have its own place",
                       problem->out.batch_stride, problem->out.row_stride, problem->out.col_stride);
    return CLMM_SUCCESS;
}

clmm_status mm_problem_from_product(mm_problem *problem, const clmm_product *product)
{
    view a, b, c;
    MM_TRY(mm_check_sized("product", product, sizeof *product));
    MM_TRY(read_tensor(&a, "a", product->a));
    MM_TRY(read_tensor(&b, "b", product->b));
    MM_TRY(read_tensor(&c, "c", product->c));
    MM_TRY(check_types(&a, &b, &c));
    MM_TRY(check_shapes(&a, &b, &c));

    *problem = (mm_problem){
        .m = c.axes[ROWS].extent,
        .n = c.axes[COLS].extent,
        .k = a.axes[COLS].extent,
        .batch = c.axes[BATCH].extent,
        .lhs = tensor_from(&a),
        .rhs = tensor_from(&b),
        .out = tensor_from(&c),
    };
    mm_problem_scale(problem, (mm_value){1, 0}, (mm_value){0, 0});
    MM_TRY(mm_check_sizes(problem));
    return check_footprints(problem);
}

/* An absent operand is a NULL buffer, which only a problem that uses it refuses. */
static clmm_status read_operand(mm_tensor *tensor, cl_mem *buffer, const char *name,
                                const clmm_operand *operand)
{
    *buffer = NULL;
    if (!operand)
        return CLMM_SUCCESS;

    MM_TRY(mm_check_sized(name, operand, sizeof *operand));
    if (operand->kind != CLMM_MEMORY_BUFFER)
        return mm_fail(CLMM_BAD_ARGUMENT, "%s->kind is %d, but must be CLMM_MEMORY_BUFFER (0)",
                       name, (int)operand->kind);
    if (operand->offset < 0)
        return mm_fail(CLMM_BAD_ARGUMENT, "%s->offset is %" PRId64 ", but must not be negative",
                       name, operand->offset);
    *buffer = operand->buffer;
    tensor->offset = operand->offset;
    return CLMM_SUCCESS;
}

clmm_status mm_problem_apply_run(mm_problem *problem, cl_mem buffers[MM_ROLES], const clmm_run *run)
{
    MM_TRY(mm_check_sized("run", run, sizeof *run));
    MM_TRY(read_operand(&problem->lhs, &buffers[MM_ROLE_LHS], "a", run->a));
    MM_TRY(read_operand(&problem->rhs, &buffers[MM_ROLE_RHS], "b", run->b));
    MM_TRY(read_operand(&problem->out, &buffers[MM_ROLE_OUT], "c", run->c));

    mm_type scalar = mm_type_sum(problem->lhs.type);
    mm_problem_scale(problem, run->alpha ? mm_load(scalar, run->alpha, 0) : problem->alpha,
                     run->beta ? mm_load(scalar, run->beta, 0) : problem->beta);
    return CLMM_SUCCESS;
}
