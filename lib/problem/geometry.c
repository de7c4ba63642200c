#include "lib/problem/geometry.h"

/* A tensor with strides of 0, or of an empty product, may have more elements than 63 bits count. */
static int64_t wrapping_product(int64_t one, int64_t other)
{
    return (int64_t)((uint64_t)one * (uint64_t)other);
}

/* Axes line up at the end, and the output's number the members of the batch. */
static clmm_geometry geometry_of(const clmm_tensor *tensor, const clmm_tensor *out)
{
    clmm_geometry geometry = {.rank = tensor->rank, .length = 1};
    int64_t period = 1;
    for (int back = 1; back <= CLMM_GEOMETRY_AXES; back++) {
        int axis = tensor->rank - back, out_axis = out->rank - back;
        int64_t extent = axis >= 0 ? tensor->shape[axis] : 1;
        int64_t out_extent = out_axis >= 0 ? out->shape[out_axis] : 1;
        if (axis >= 0) {
            geometry.shape[axis] = extent;
            geometry.strides[axis] = tensor->strides ? tensor->strides[axis] : geometry.length;
            geometry.periods[axis] = period;
        }
        geometry.length = wrapping_product(geometry.length, extent);
        if (back > 2) {
            geometry.is_broadcast |= extent != out_extent;
            period = wrapping_product(period, out_extent);
        }
    }
    return geometry;
}

void mm_geometry_of(clmm_geometry geometry[CLMM_TENSORS], const clmm_product *product)
{
    const clmm_tensor *out = product->d ? product->d : product->c;
    geometry[CLMM_TENSOR_A] = geometry_of(product->a, out);
    geometry[CLMM_TENSOR_B] = geometry_of(product->b, out);
    geometry[CLMM_TENSOR_C] = geometry_of(product->c ? product->c : out, out);
    geometry[CLMM_TENSOR_D] = geometry_of(out, out);
}
