/* Views, batch axes and broadcasting. */
#include "lib/base/arithmetic.h"
#include "tools/check/plans/roster.h"

static const scenario scenarios[] = {
    {"heads", REACH_QUICK, 19, 21, 17, .a = {.type = MM_F32, .batch = {3}, .order = "r0c"},
     .b = {.order = "cr"}, .c = {.batch = {3}, .order = "r0c"}, .alpha = {2, 0}, .beta = {-0.5, 0}},
    {"2 against 3", REACH_QUICK, 4, 4, 4, .a = {.type = MM_F32, .batch = {2}}, .c = {.batch = {3}},
     .refusal = "has 2"},
};

const scenario_group tensor_scenarios = {"tensors", scenarios, MM_COUNT(scenarios)};
