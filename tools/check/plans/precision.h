/* The twists that permit a precision, for any feature's scenarios. */
#ifndef TOOLS_CHECK_PLANS_PRECISION_H
#define TOOLS_CHECK_PLANS_PRECISION_H

#include "tools/check/plans/rig.h"

extern const twist_hooks tf32_hooks, split_hooks;

#endif
