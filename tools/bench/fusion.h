/* The group "fusion": products with a user's functions, each beside the plain product. */
#ifndef TOOLS_BENCH_FUSION_H
#define TOOLS_BENCH_FUSION_H

#include "tools/bench/bench.h"

/* Whether it is the only group that was asked for. */
bool bench_wants_fusion(const bench *run);

/* Times --shape, or else f16 at 4096 (512 on a CPU). --name picks among the functions, and
 * --variants forces their choices but not the plain product's. The device is open. */
clmm_status bench_fusion(bench *run);

#endif
