/* Quantizing and its inverse, on the host. */
#include "lib/base/error.h"
#include "lib/problem/scales.h"
#include "lib/problem/types.h"
#include <float.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

typedef struct {
    mm_view codes, scales;
    int64_t sharers[MM_MOST_RANK]; /* along each axis: elements to one scale */
    bool is_empty;
} layout;

/* An element, and where it and its scale are. It starts as zeros. */
typedef struct {
    int64_t at[MM_MOST_RANK], index, scale;
} cursor;

/* A tensor does not say whether it is A or B, but its scales' extents tell where the blocks run. */
static clmm_status count_sharers(layout *of, int axis)
{
    int64_t extent = of->codes.axes[axis].extent, scales = of->scales.axes[axis].extent;
    int64_t block = of->codes.given.scale_block;
    bool by_blocks =
        axis >= MM_VIEW_ROWS && block && scales == extent / block + (extent % block != 0);
    of->sharers[axis] = !of->scales.type || scales == 1 ? INT64_MAX
                        : scales == extent              ? 1
                        : by_blocks                     ? block
                                                        : 0;
    if (!of->sharers[axis])
        return mm_fail(CLMM_BAD_ARGUMENT,
                       "tensor->scales has %" PRId64 " along its axis %d, but must have 1, the "
                       "tensor's %" PRId64 ", or one for each block of %" PRId64,
                       scales, axis - MM_MOST_RANK + of->scales.given.rank, extent, block);
    return CLMM_SUCCESS;
}

static clmm_status check_array(const char *name, const void *array, bool is_needed)
{
    if (is_needed && !array)
        return mm_fail(CLMM_BAD_ARGUMENT, "%s is NULL, but must be an array", name);
    return CLMM_SUCCESS;
}

static clmm_status read_layout(layout *of, const clmm_tensor *tensor, const void *codes,
                               const void *scales, const float *values)
{
    *of = (layout){0};
    MM_TRY(mm_view_read(&of->codes, "tensor", tensor, 0));
    if (!mm_type_is_quantized(of->codes.type))
        return mm_fail(CLMM_UNSUPPORTED, "tensor->type is %s, but must be i8, e4m3, e5m2 or e2m1",
                       mm_type_name(of->codes.type));
    MM_TRY(mm_scales_read(&of->scales, "tensor->scales", &of->codes));
    for (int axis = 0; axis < MM_MOST_RANK; axis++) {
        MM_TRY(count_sharers(of, axis));
        of->is_empty |= of->codes.axes[axis].extent == 0;
    }
    MM_TRY(check_array("codes", codes, !of->is_empty));
    MM_TRY(check_array("scales", scales, !of->is_empty && of->scales.type));
    return check_array("values", values, !of->is_empty);
}

/* False after the last element. */
static bool advance(cursor *c, const layout *of)
{
    for (int axis = MM_MOST_RANK - 1; axis >= 0; axis--) {
        int64_t from = c->at[axis], to = from + 1 < of->codes.axes[axis].extent ? from + 1 : 0;
        int64_t sharers = of->sharers[axis];
        c->at[axis] = to;
        c->index += (to - from) * of->codes.axes[axis].stride;
        c->scale += (to / sharers - from / sharers) * of->scales.axes[axis].stride;
        if (to > 0)
            return true;
    }
    return false;
}

static double scale_at(const layout *of, const void *scales, const cursor *c)
{
    return of->scales.type ? mm_load(of->scales.type, scales, c->scale).re : 1;
}

/* ---- Choosing scales ---- */

/* i8 leaves -128 unused, so that it is symmetric. */
static double greatest_code(mm_type type)
{
    return type == MM_I8 ? INT8_MAX : mm_round(type, (mm_value){DBL_MAX, 0}).re;
}

/* OCP's rule for ue8m0 brings the largest value into the codes' last binade, where it may still be
 * beyond the greatest. Any other scale is rounded up, so that nothing is cut off. */
static double scale_for(const layout *of, double largest)
{
    mm_type type = of->scales.type;
    double greatest = greatest_code(of->codes.type), exact = largest / greatest;
    if (largest == 0)
        return 1;
    if (type == MM_UE8M0)
        return ldexp(1, ilogb(largest) - ilogb(greatest));
    double least = type == MM_F16 ? 0x1p-24 : FLT_TRUE_MIN;
    double last_place = fmax(ldexp(2 * mm_type_epsilon(type), ilogb(exact)), least);
    return fmin(ceil(exact / last_place) * last_place, type == MM_F16 ? 65504 : FLT_MAX);
}

static clmm_status choose_scales(void *scales, const layout *of, const float *values)
{
    int64_t length = 1;
    for (int axis = 0; axis < MM_MOST_RANK; axis++)
        length += (of->scales.axes[axis].extent - 1) * of->scales.axes[axis].stride;
    float *largest = calloc((size_t)length, sizeof *largest);
    if (!largest)
        return mm_fail_memory("the scales' ranges");
    /* A sign marks the places that hold a scale, among the gaps that strides may leave. */
    cursor c = {0};
    do
        largest[c.scale] = -fmaxf(fabsf(largest[c.scale]), fabsf(values[c.index]));
    while (advance(&c, of));
    for (int64_t i = 0; i < length; i++)
        if (signbit(largest[i]))
            mm_store(of->scales.type, scales, i, (mm_value){scale_for(of, -largest[i]), 0});
    free(largest);
    return CLMM_SUCCESS;
}

/* ---- The calls ---- */

static clmm_status check_finite(const layout *of, const float *values)
{
    cursor c = {0};
    do {
        if (!isfinite(values[c.index]))
            return mm_fail(CLMM_BAD_ARGUMENT, "values[%" PRId64 "] is %s, but must be finite",
                           c.index, isnan(values[c.index]) ? "NaN" : "infinite");
    } while (advance(&c, of));
    return CLMM_SUCCESS;
}

clmm_status clmm_quantize(const clmm_tensor *tensor, void *codes, void *scales, const float *values)
{
    layout of;
    MM_TRY(read_layout(&of, tensor, codes, scales, values));
    if (of.is_empty)
        return CLMM_SUCCESS;
    MM_TRY(check_finite(&of, values));
    if (of.scales.type)
        MM_TRY(choose_scales(scales, &of, values));
    double greatest = greatest_code(of.codes.type);
    cursor c = {0};
    do {
        double code = fmax(-greatest, fmin(values[c.index] / scale_at(&of, scales, &c), greatest));
        mm_store(of.codes.type, codes, c.index, (mm_value){code, 0});
    } while (advance(&c, &of));
    return CLMM_SUCCESS;
}

clmm_status clmm_dequantize(const clmm_tensor *tensor, float *values, const void *codes,
                            const void *scales)
{
    layout of;
    MM_TRY(read_layout(&of, tensor, codes, scales, values));
    cursor c = {0};
    for (bool more = !of.is_empty; more; more = advance(&c, &of))
        values[c.index] =
            (float)(mm_load(of.codes.type, codes, c.index).re * scale_at(&of, scales, &c));
    return CLMM_SUCCESS;
}
