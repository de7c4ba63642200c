#include "lib/selftest/features.h"

static bool claims_sm90a(const mm_device *device)
{
    return device->has_sm90a;
}

static void withdraw_sm90a(mm_device *device)
{
    device->has_sm90a = false;
}

const mm_feature mm_features[MM_FEATURE_END] = {
    /* Tensor maps, wgmma and, with two groups of consumers, setmaxnreg. */
    [MM_FEATURE_SM90A] = {.name = "sm_90a",
                          .is_claimed_by = claims_sm90a,
                          .is_needed_by = mm_recipe_needs_sm90a,
                          .withdraw = withdraw_sm90a,
                          .input = MM_F16,
                          .choices = "tile=warp_group size=64x128 partitions=2x1 depth=64 "
                                     "global=producer slabs=2 loader=tensor_map layout=swizzled "
                                     "batch=cyclic writer=direct"},
};
