/* A run's list of products, as plain data. */
#ifndef MM_PROBLEM_LIST_LIST_H
#define MM_PROBLEM_LIST_LIST_H

#include "lib/problem/check.h"
#include <clmm.h>
#include <string.h>

typedef int64_t index_t;
#include "cl/list/entry.cl"
#include "cl/list/table.cl"

#include "cl/list/arguments.cl"

/* Where the offsets of one matrix count from. */
typedef struct {
    uint64_t start, element_bytes; /* in the memory that its buffer is part of */
    bool is_with_out;              /* that memory is C's too */
} mm_list_place;

/* Each field that `layout` has is in one of the two places. */
typedef struct {
    list_t layout;
    const unsigned char *hosts[FIELDS];
    cl_mem buffers[FIELDS];
    int64_t count;
    bool is_adjacent, skips_bad;
    mm_list_place places[MATRICES];
} mm_list;

/* As clmm_list calls them. */
extern const char *const mm_field_names[FIELDS];

/* Makes the problem of `product` a listed one, if that asks for it. */
clmm_status mm_problem_make_listed(mm_problem *problem, const clmm_product *product);

/* Checks that a run has a list if and only if its problem is listed, copies it to `whole`, and
 * empties the problem of an empty list. */
clmm_status mm_problem_apply_list(mm_problem *problem, clmm_list *whole, const clmm_list *given);

/* Checks all but the entries themselves. The problem is bound, and has seen `given` before. */
clmm_status mm_list_read(mm_list *list, const clmm_list *given, const mm_problem *problem,
                         cl_context context, const mm_device *device);

/* Fills in the places, which the check for overlap needs. */
void mm_list_locate(mm_list *list, const mm_problem *problem, const mm_buffer buffers[MM_ROLES]);

bool mm_list_is_on_host(const mm_list *list);

/* Fails with a message about a bad entry, which begins with `preface`. */
clmm_status mm_list_fail(const fault_t *fault, const char *preface);

/* Entry `nth` of a field on the host, at any alignment. */
static inline int64_t mm_list_number(const mm_list *list, int field, int64_t nth)
{
    const field_t *form = &list->layout.fields[field];
    const unsigned char *at = list->hosts[field] + form->offset + nth * form->stride;
    int32_t narrow;
    int64_t wide;
    if (form->bytes == sizeof wide) {
        memcpy(&wide, at, sizeof wide);
        return wide;
    }
    memcpy(&narrow, at, sizeof narrow);
    return narrow;
}

/* Entry `nth` of a list that is all on the host. Returns whether it is good. */
bool mm_list_entry(entry_t *entry, const mm_list *list, int64_t nth);

/* What the fields on the host take side by side; 0 if there are none. */
int64_t mm_list_packed_bytes(const mm_list *list);

/* Copies them to `to`, which is never read, and then checks the list as mm_list_check does. */
clmm_status mm_list_pack(void *to, const mm_list *list);

/* The list with the offsets and strides that its fields from the host have in such a copy. */
mm_list mm_list_as_packed(const mm_list *list);

/* A field's differences from one entry to the next. */
typedef struct {
    int64_t least;  /* or 1 if that is more */
    uint64_t pitch; /* their greatest common divisor, which is 0 if all entries are equal */
} mm_list_steps;

/* What packing learns on its way, and so spares the check. */
typedef struct {
    uint64_t farthest[FIELDS]; /* each field's greatest number - base, taken as unsigned */
    mm_list_steps out_steps;
} mm_list_survey;

/* Refuses a list that is all on the host for a bad entry or an overlap, and passes any other.
 * `survey` may be NULL. */
clmm_status mm_list_check(const mm_list *list, const mm_list_survey *survey);

#endif
