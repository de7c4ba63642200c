/* Lists of shapes, and the table that holds one.
 *
 *   m, n, k            required
 *   type               f32 by default
 *   out_type, b_type   by default the usual output, and A's type
 *   a_scales, b_scales as in "f32" or "ue8m0/32"
 *   precision          full (the default), tf32 or split
 *   trans_a, trans_b   N (the default), T or C
 *   batch              1 by default
 *   shared_a           yes lists the batch twice: with an A per member, then with one for all
 *   beta               0 by default, but 1 in the group "lapack", whose products update C
 *   group, name        by default the type, and a name made of the type and sizes */
#ifndef TOOLS_SHAPES_LIST_H
#define TOOLS_SHAPES_LIST_H

#include "tools/shapes/shape.h"

/* Zero is the empty list. */
typedef struct {
    shape *items;
    size_t count, capacity;
} shape_list;

/* Appends a copy, as the table above would: labelled, and twice if it is a batch with a shared A.
 */
clmm_status shape_list_add(shape_list *list, const shape *item);

/* Appends the rows of a text, which errors call `origin`. */
clmm_status shape_list_parse(shape_list *list, const char *origin, const char *text);

/* Appends the rows of a file, or of the project's own list if `path` is NULL. */
clmm_status shape_list_read(shape_list *list, const char *path);

void shape_list_free(shape_list *list);

#endif
