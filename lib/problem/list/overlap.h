/* Whether the blocks that a list on the host writes overlap each other, or blocks that it reads. */
#ifndef MM_PROBLEM_LIST_OVERLAP_H
#define MM_PROBLEM_LIST_OVERLAP_H

#include "lib/problem/list/list.h"

/* One matrix of a good entry. Its numbers count elements. */
typedef struct {
    int64_t entry;
    int matrix;
    int64_t offset, lead;
    lines_t lines;
} mm_list_block;

/* The blocks are all in C's memory, and no C is among them twice. The time is n log n. */
clmm_status mm_list_check_overlap(const mm_list *list, const mm_list_block *blocks, int64_t count);

#endif
