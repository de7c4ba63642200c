/* The two forms of a report's rows: a table for people, and CSV. */
#ifndef TOOLS_BENCH_FORMATS_H
#define TOOLS_BENCH_FORMATS_H

#include "tools/bench/bench.h"

void table_heading(const bench *run);
void table_row(const bench *run, const bench_row *row, const char *chosen, const char *note);

void csv_heading(FILE *to, const bench *run);
void csv_row(FILE *to, const bench *run, const bench_row *row, const char *chosen,
             const char *note);

static inline double billions_a_second(double amount, score by)
{
    return 1e-9 * amount / by.seconds;
}

/* 0 if the hardware's limit is not known. */
static inline double share_of_limit(const bench *run, const bench_row *row)
{
    return row->ours.seconds > 0 ? limit_seconds(&run->limit, row->shape) / row->ours.seconds : 0;
}

#endif
