/* The group "lists": listed batches, each beside the ways to do without. */
#ifndef TOOLS_BENCH_LISTS_H
#define TOOLS_BENCH_LISTS_H

#include "tools/bench/bench.h"

/* Whether it is the one group that was asked for. */
bool bench_wants_lists(const bench *run);

/* --name picks among the rows, --type takes f32 or f64, --shape and --batch replace the sizes, and
 * --variants forces the listed calls' choices only. The device and the peers are open. */
clmm_status bench_lists(bench *run);

#endif
