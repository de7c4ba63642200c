/* Which shapes a command line asks for: some of a list's, or ones that it spells out. */
#ifndef TOOLS_SHAPES_SELECTION_H
#define TOOLS_SHAPES_SELECTION_H

#include "tools/shapes/list.h"

enum { SELECTION_MAX_ITEMS = 64 };

/* The values of a repeatable option. */
typedef struct {
    const char *items[SELECTION_MAX_ITEMS];
    int count;
} words;

/* Each checks a value and adds it to a `words`. */
mm_parser parse_word, parse_type_word, parse_transposes_word, parse_extents_word;

/* Zero, with a NaN for beta, selects the whole of the project's list. */
typedef struct {
    words extents;           /* spells out shapes, one for each of `types` and `transposes` too */
    const char *path;        /* of a list, when there are no extents */
    words types, transposes; /* of a list, these and the next three keep the rows that match */
    words groups, names;
    double max_gflop;
    int64_t batch; /* of spelt-out shapes */
    bool shared_a;
    mm_type out_type; /* this and the rest apply to every shape */
    double beta;
    int64_t offset, pad;
} selection;

/* Fills an empty list, which the caller frees even after a failure. Selecting nothing fails. */
clmm_status selection_list(shape_list *list, const selection *wanted);

#endif
