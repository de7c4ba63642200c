#include "tools/measure/timing.h"
#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { FEW_TURNS = 3, USUAL_TURNS = 5, MOST_TURNS = 41, LONGEST_TRAIN = 1 << 16 };

typedef struct {
    int64_t calls; /* in a train */
    int turns, taken;
    double seconds[MOST_TURNS]; /* for one call, in each turn taken */
} schedule;

double timing_now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

static double time_train(contender *runner, int64_t calls)
{
    double start = timing_now();
    contender_run(runner, calls);
    return timing_now() - start;
}

/* A long budget buys more turns, not longer ones: a neighbour comes and goes within a second. The
 * count is odd, for the median. */
static int turns_within(double budget, double seconds_of_call)
{
    const double long_turn = 0.2;
    return (int)fmax(USUAL_TURNS, fmin(budget / fmax(seconds_of_call, long_turn), MOST_TURNS)) | 1;
}

/* A call that overruns its turn gets fewer turns, and the one just timed counts as the first. */
static schedule schedule_slow(double seconds, double budget)
{
    int turns = seconds > 5 * budget   ? 1
                : seconds > budget / 2 ? FEW_TURNS
                                       : turns_within(budget, seconds);
    return (schedule){.calls = 1, .turns = turns, .taken = 1, .seconds = {seconds}};
}

/* The wait dominates a short train, so trains grow until one is a fair part of a turn. */
static schedule calibrate(contender *runner, double budget)
{
    int turns = turns_within(budget, 0);
    double turn = budget / turns, seconds = time_train(runner, 1);
    if (seconds >= turn)
        return schedule_slow(seconds, budget);
    int64_t calls = 1;
    while (seconds < turn / 8 && calls < LONGEST_TRAIN && contender_runs(runner)) {
        calls *= 4;
        seconds = time_train(runner, calls);
    }
    double fitting = ceil(turn * (double)calls / seconds);
    return (schedule){.calls = (int64_t)fmin(fitting, LONGEST_TRAIN), .turns = turns};
}

static void take_turn(contender *runner, schedule *plan)
{
    /* Where it is cheap, one call wakes the threads and takes the caches back from the last
     * contender. */
    if (plan->calls >= 4)
        contender_run(runner, 1);
    plan->seconds[plan->taken++] = time_train(runner, plan->calls) / (double)plan->calls;
}

static int ascending(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

double timing_median(double *seconds, int count)
{
    qsort(seconds, count, sizeof *seconds, ascending);
    return seconds[count / 2];
}

void timing_compare(contender *contenders, int count, double budget)
{
    schedule plans[TIMING_MAX_CONTENDERS] = {0};
    for (int i = 0; i < count; i++) {
        if (contender_runs(&contenders[i])) {
            plans[i] = calibrate(&contenders[i], budget);
            contender_rest(&contenders[i]);
        }
    }
    /* Those with fewer turns spread them over all the rounds. */
    int rounds = turns_within(budget, 0);
    for (int round = 1; round <= rounds; round++) {
        for (int i = 0; i < count; i++) {
            bool is_due = plans[i].taken < plans[i].turns * round / rounds;
            if (contender_runs(&contenders[i]) && is_due) {
                take_turn(&contenders[i], &plans[i]);
                contender_rest(&contenders[i]);
            }
        }
    }
    for (int i = 0; i < count; i++)
        if (contender_runs(&contenders[i]))
            contenders[i].seconds = timing_median(plans[i].seconds, plans[i].taken);
}
