/* What a description may claim of a device, but only a run on it can prove. */
#ifndef MM_SELFTEST_FEATURES_H
#define MM_SELFTEST_FEATURES_H

#include "lib/blueprint/recipe.h"
#include "lib/device/device.h"

enum { MM_FEATURE_SM90A, MM_FEATURE_END };

typedef struct {
    const char *name;
    bool (*is_claimed_by)(const mm_device *device);
    bool (*is_needed_by)(const mm_recipe *recipe);
    /* After this, no blueprint for the device needs the feature. */
    void (*withdraw)(mm_device *device);
    /* The product that proves it: whole choices, with a program that is quick to build. */
    mm_type input;
    const char *choices;
} mm_feature;

extern const mm_feature mm_features[MM_FEATURE_END];

#endif
