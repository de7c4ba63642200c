/* The twist that gives a scenario a user's functions. What they do to a value depends on all that
 * they can ask, and they count their calls. */
#ifndef TOOLS_CHECK_PLANS_FUSION_H
#define TOOLS_CHECK_PLANS_FUSION_H

#include "tools/check/plans/rig.h"

typedef struct {
    int reads[2]; /* as in mm_fusion */
    bool writes;
    bool is_light;     /* they ask only for the row and the column, and count nothing */
    mm_type read_type; /* to which a read function's result is rounded, if not the input's */
} fusion_data;

extern const twist_hooks fusion_hooks;

#endif
