/* The args and batch levels. */
#include "lib/blueprint/features/small.h"
#include "lib/blueprint/variants.h"

const mm_variant mm_args[MM_ARGS_END] = {
    [MM_ARGS_TENSOR] = {.name = "tensor", .files = {"args/tensor.cl"}},
    [MM_ARGS_WIDENED] = {.name = "widened", .files = {"args/widened.cl"}},
    [MM_ARGS_TENSOR_MAP] = {.name = "tensor_map",
                            .files = {"args/tensor.cl", "args/tensor_map.cl"}},
};

const mm_variant mm_batches[MM_BATCH_END] = {
    [MM_BATCH_ONE_TO_ONE] = {.name = "one_to_one", .files = {"batch/one_to_one.cl"}},
    [MM_BATCH_ONE_TO_MANY] = {.name = "one_to_many", .files = {"batch/one_to_many.cl"}},
    [MM_BATCH_CYCLIC] = {.name = "cyclic", .files = {"batch/cyclic.cl"}},
    [MM_BATCH_BUNDLES] = {.name = "bundles",
                          .files = {"batch/bundles.cl"},
                          .accepts = mm_small_accepts},
};

const mm_variant mm_orders[MM_ORDER_END] = {
    [MM_ORDER_NATURAL] = {.name = "natural", .files = {"batch/order/natural.cl"}},
    [MM_ORDER_TRANSPOSED] = {.name = "transposed", .files = {"batch/order/transposed.cl"}},
    [MM_ORDER_SWIZZLED] = {.name = "swizzled", .files = {"batch/order/swizzled.cl"}},
};
