/* What the hardware could do at best, by the figures that the user gives. */
#ifndef TOOLS_BENCH_LIMIT_H
#define TOOLS_BENCH_LIMIT_H

#include "tools/shapes/shape.h"

/* Zero where a figure was not given. */
typedef struct {
    double gflops[MM_INPUT_END];
    double gbytes_per_second;
} hardware_limit;

mm_parser parse_peak; /* "f64=67000", into a hardware_limit */

/* Refuses peaks without a bandwidth, and a bandwidth without peaks. */
clmm_status limit_check(const hardware_limit *limit);

bool limit_is_given(const hardware_limit *limit);

/* The longer of the arithmetic's time and the least traffic's; 0 if the type has no peak. */
double limit_seconds(const hardware_limit *limit, const shape *item);

#endif
