#include "lib/problem/sum.h"
#include "lib/base/arithmetic.h"

/* Blocks of one matrix and interleaved batches are decided in a handful of tries. */
enum { MOST_TRIES = 1024 };

/* A term, and what it makes together with all terms of a smaller step. */
typedef struct {
    mm_term term;
    uint64_t greatest; /* of their values */
    uint64_t divisor;  /* of all their values */
} level;

void mm_sum_add(mm_sum *sum, uint64_t step, uint64_t limit)
{
    if (step == 0 || limit == 0)
        return;
    int at = sum->count++;
    for (; at > 0 && sum->terms[at - 1].step > step; at--)
        sum->terms[at] = sum->terms[at - 1];
    sum->terms[at] = (mm_term){step, limit};
}

/* Where a fine term fills all the gaps of a coarse one, the two are a longer fine term. */
static bool absorb(mm_term *fine, mm_term coarse)
{
    uint64_t ratio = coarse.step / fine->step;
    if (coarse.step % fine->step != 0 || ratio - 1 > fine->limit)
        return false;
    fine->limit += ratio * coarse.limit;
    return true;
}

/* Level 0 is the empty sum. Returns the index of the top level. */
static int build_levels(level levels[MM_SUM_TERMS + 1], const mm_sum *sum)
{
    int top = 0;
    for (int i = 0; i < sum->count; i++) {
        if (top == 0 || !absorb(&levels[top].term, sum->terms[i]))
            levels[++top].term = sum->terms[i];
        mm_term term = levels[top].term;
        levels[top].greatest = levels[top - 1].greatest + term.step * term.limit;
        levels[top].divisor = mm_gcd(term.step, levels[top - 1].divisor);
    }
    return top;
}

/* Tries each multiple of this level's step that leaves a rest within reach of those below.
 * NOLINTNEXTLINE(misc-no-recursion): it is at most MM_SUM_TERMS deep. */
static bool search(const level *at, uint64_t target, int *tries)
{
    if (target == 0)
        return true;
    if (target > at->greatest || target % at->divisor != 0)
        return false;

    const level *below = at - 1;
    uint64_t step = at->term.step;
    uint64_t least = target > below->greatest ? (target - below->greatest - 1) / step + 1 : 0;
    uint64_t most = target / step < at->term.limit ? target / step : at->term.limit;
    for (uint64_t x = least; x <= most && ++*tries <= MOST_TRIES; x++)
        if (search(below, target - x * step, tries))
            return true;
    return false;
}

bool mm_sum_reaches(const mm_sum *sum, uint64_t target)
{
    level levels[MM_SUM_TERMS + 1] = {0};
    int top = build_levels(levels, sum);
    int tries = 0;
    return search(&levels[top], target, &tries);
}
