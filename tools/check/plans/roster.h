/* Every feature's scenarios. */
#ifndef TOOLS_CHECK_PLANS_ROSTER_H
#define TOOLS_CHECK_PLANS_ROSTER_H

#include "tools/check/plans/scenario.h"

extern const scenario_group quantized_scenarios;
extern const scenario_group precision_scenarios, block_scale_scenarios;
extern const scenario_group small_scenarios;
extern const scenario_group tensor_scenarios;
extern const scenario_group list_scenarios;
extern const scenario_group output_scenarios;
extern const scenario_group combined_scenarios;
extern const scenario_group fusion_scenarios;

typedef struct {
    const char *name; /* a part of "group/scenario"; NULL for all */
    mm_type type;     /* of A; 0 for all */
    bool quick;
} scenario_scope;

/* The nth of those in scope that the device can run, and its group's name; NULL after the last. */
const scenario *scenario_at(const char **group, int nth, const scenario_scope *scope,
                            const mm_device *device);

int scenario_count(const scenario_scope *scope, const mm_device *device);

#endif
