/* The cost model that is fitted to measurements, for plain products on Hopper. A preset's time is a
 * weighted sum of terms that count what a launch does. build-aux/fit-presets finds the weights. */
#ifndef MM_CHOOSE_FITTED_H
#define MM_CHOOSE_FITTED_H

#include "lib/choose/presets.h"
#include "lib/problem/problem.h"

/* The first terms are bounds, which overlap: the time is their 4-norm, plus the other terms. */
enum {
    MM_TERM_SLABS,    /* that the busiest compute unit multiplies */
    MM_TERM_CHAIN,    /* those of them that follow one another */
    MM_TERM_FETCHED,  /* the same, by the rows that are there and by how well they are aligned */
    MM_TERM_TRAFFIC,  /* megabytes to and from memory */
    MM_TERM_WRITTEN,  /* blocks of output, by the busiest compute unit */
    MM_TERM_LAUNCHES, /* which take the host's time */
    MM_BOUNDS,
    MM_TERM_ONCE = MM_BOUNDS,
    MM_TERM_WAVES,     /* jobs that follow one another */
    MM_TERM_JOBS,      /* on the busiest compute unit */
    MM_TERM_UNALIGNED, /* those of them, if the output cannot take vectors */
    MM_TERM_RAGGED,    /* whether any block is at an edge */
    MM_TERM_OUTPUT,    /* megabytes */
    MM_TERM_INPUT,
    MM_TERM_READ,       /* megabytes of output, if beta is not 0 */
    MM_TERM_READ_WAVES, /* and waves */
    MM_TERM_LHS_ACROSS, /* slabs again, if this input does not run along k */
    MM_TERM_RHS_ACROSS,
    MM_TERM_MEETINGS, /* of a block's parts, one after another */
    MM_TERM_PARTS,    /* that the last to arrive reads */
    MM_TERM_SLOTS,    /* that a compute unit writes, on average */
    MM_TERM_COPIES,   /* launches */
    MM_TERM_COPIED,   /* megabytes */
    MM_TERMS
};

/* One way to run a preset. */
typedef struct {
    int splits, stream_k, align;
    float terms[MM_TERMS];
} mm_way;

static inline void mm_way_settle(mm_choices *choices, const mm_way *way)
{
    choices->splits = way->splits;
    choices->stream_k = way->stream_k;
    choices->align = way->align;
}

/* Whole blocks, stream-K and five splits, for each set of inputs that is copied. */
enum { MM_MOST_WAYS = 7 * 4 };

/* Whether the fitted presets are for this problem. */
bool mm_is_fitted(const mm_problem *problem, const mm_device *device);

/* Orients the preset's choices. Then lists the ways worth trying, and counts them. */
int mm_fitted_ways(mm_way ways[MM_MOST_WAYS], mm_choices *choices, const mm_preset *preset,
                   const mm_problem *problem, const mm_device *device);

/* Settles the choices by the fastest way, and returns its nanoseconds. */
double mm_fitted_settle(mm_choices *choices, const mm_preset *preset, const mm_problem *problem,
                        const mm_device *device);

/* A lower bound of that, from the multiply-adds that each compute unit has to do. */
double mm_fitted_least(const mm_preset *preset, mm_type type, double work_of_unit);

#endif
