/* The group "host": clmm_dgemm_host by the wall clock. */
#ifndef TOOLS_BENCH_HOST_H
#define TOOLS_BENCH_HOST_H

#include "tools/bench/bench.h"

/* Whether it is the one group that was asked for. */
bool bench_wants_host(const bench *run);

/* --shape replaces the sizes. The device and the peers are open. */
clmm_status bench_host(bench *run);

#endif
