/* The usual run: a list of plain products, beside the peers. */
#ifndef TOOLS_BENCH_PRODUCTS_H
#define TOOLS_BENCH_PRODUCTS_H

#include "tools/bench/bench.h"

/* The device and the peers are open. It fails if any result was wrong, after drawing the chart. */
clmm_status bench_products(bench *run);

#endif
