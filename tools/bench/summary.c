/* The end of the report. Only right results count. */
#include "tools/bench/report.h"
#include <math.h>
#include <stdio.h>
#include <strings.h>

enum { NO_PEER = -1 };

typedef struct {
    int count;
    double log_sum, worst;
    const char *worst_name;
} tally;

static bool belong_together(const bench_row *a, const bench_row *b)
{
    return a->variant == b->variant && strcasecmp(a->shape->group, b->shape->group) == 0;
}

/* The ratio to a peer, or GFLOP/s with none; 0 if there is no such figure. */
static double figure(const bench_row *row, int peer_index)
{
    if (row->ours.verdict != VERDICT_RIGHT)
        return 0;
    if (peer_index == NO_PEER)
        return 1e-9 * shape_flops(row->shape) / row->ours.seconds;
    score theirs = row->peers[peer_index];
    return theirs.verdict == VERDICT_RIGHT ? theirs.seconds / row->ours.seconds : 0;
}

/* Over the rows that belong with the first. */
static tally tally_up(const bench_row *rows, size_t count, int peer_index)
{
    tally total = {.worst = INFINITY, .worst_name = ""};
    for (const bench_row *row = rows; row < rows + count; row++) {
        double value = belong_together(rows, row) ? figure(row, peer_index) : 0;
        if (value == 0)
            continue;
        total.count++;
        total.log_sum += log(value);
        if (value < total.worst) {
            total.worst = value;
            total.worst_name = row->shape->name;
        }
    }
    return total;
}

static void summarize_group(const bench *run, const bench_row *rows, size_t count)
{
    const char *forced = run->variants.items[rows->variant];
    for (int index = NO_PEER; index < run->peers.count; index++) {
        tally total = tally_up(rows, count, index);
        if (total.count == 0)
            continue;
        printf("%s%-10s %-9s %4d %14.2f %10.2f  %s", report_margin(run), rows->shape->group,
               index == NO_PEER ? "GFLOP/s" : run->peers.present[index].peer->name, total.count,
               exp(total.log_sum / total.count), total.worst, total.worst_name);
        if (*forced)
            printf("  [%s]", forced);
        putchar('\n');
    }
}

void report_summary(const bench *run, const bench_row *rows, size_t count)
{
    printf("%s%-10s %-9s %4s %14s %10s\n", run->csv ? report_margin(run) : "\n", "group", "against",
           "rows", "geometric mean", "worst");
    for (size_t i = 0; i < count; i++) {
        size_t first = 0;
        while (!belong_together(&rows[first], &rows[i]))
            first++;
        if (first == i)
            summarize_group(run, rows + i, count - i);
    }
}
