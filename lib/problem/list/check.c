/* The checks of a list on the host. */
#include "lib/base/arithmetic.h"
#include "lib/base/error.h"
#include "lib/problem/list/overlap.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static bool has(const mm_list *list, int field)
{
    return list->layout.fields[field].bytes != 0;
}

/* ---- Each entry by itself ---- */

static void read_numbers(index_t numbers[FIELDS], const mm_list *list, int64_t nth)
{
    for (int field = 0; field < FIELDS; field++)
        numbers[field] = has(list, field) ? mm_list_number(list, field, nth) : 0;
}

bool mm_list_entry(entry_t *entry, const mm_list *list, int64_t nth)
{
    index_t numbers[FIELDS];
    read_numbers(numbers, list, nth);
    return entry_read(entry, &list->layout, numbers);
}

clmm_status mm_list_fail(const fault_t *fault, const char *preface)
{
    static const char *const limits[] = {"to lie in its buffer", "as the plan has the largest size",
                                         "as a leading dimension is below 2^31"};
    char matrix = (char)('A' + fault->culprit % MATRICES), rule[160];
    if (fault->state == ENTRY_OTHER_SHAPE)
        return mm_fail(CLMM_BAD_ARGUMENT,
                       "%sentry %" PRId64 " names the same C as an entry with another m, n or ldc",
                       preface, fault->nth);
    if (fault->state == ENTRY_OUT_OF_RANGE)
        (void)snprintf(rule, sizeof rule, "must be from %" PRId64 " to %" PRIu64 ", %s",
                       fault->needs, (uint64_t)fault->needs + (uint64_t)fault->has,
                       limits[fault->culprit / MATRICES]);
    else if (fault->state == ENTRY_SHORT_LEAD)
        (void)snprintf(rule, sizeof rule, "its %c has %" PRId64 " %s", matrix, fault->needs,
                       fault->row_major ? "columns" : "rows");
    else
        (void)snprintf(rule, sizeof rule,
                       "its %c needs %" PRId64 " elements from there, and the buffer has %" PRId64,
                       matrix, fault->needs, fault->has);
    return mm_fail(CLMM_BAD_ARGUMENT, "%sentry %" PRId64 " of %s is %" PRId64 ", but %s", preface,
                   fault->nth, mm_field_names[fault->culprit], fault->number, rule);
}

static clmm_status refuse_entry(const mm_list *list, const entry_t *entry, int64_t nth)
{
    index_t numbers[FIELDS];
    read_numbers(numbers, list, nth);
    fault_t fault = entry_fault(entry, &list->layout, numbers, nth);
    return mm_list_fail(&fault, "");
}

/* The common list needs no look at each entry: its entries differ only in their offsets, the
 * farthest of those are good, and its blocks of C stand in an array with a memory of its own. */
static bool is_plainly_good(const mm_list *list, const mm_list_survey *survey)
{
    index_t numbers[FIELDS] = {0};
    for (int i = 0; i < FIELDS; i++) {
        const field_t *field = &list->layout.fields[i];
        if (has(list, i) && (i >= MATRICES ||
                             __builtin_add_overflow(field->base, survey->farthest[i], &numbers[i])))
            return false;
    }
    entry_t entry;
    if (!entry_read(&entry, &list->layout, numbers) || list->places[FIELD_A].is_with_out ||
        list->places[FIELD_B].is_with_out)
        return false;
    int64_t span =
        mm_ceil_div(entry_span(&entry, &list->layout, FIELD_C), list->layout.fields[FIELD_C].scale);
    return survey->out_steps.pitch == 0 || survey->out_steps.pitch >= (uint64_t)span;
}

/* ---- Entries that name the same C ---- */

/* A hash table of the first entry with each C. A slot holds its number plus 1. */
typedef struct {
    int64_t *slots;
    int bits;
} firsts;

/* The next entry whose number of C differs from this one's, or the list's count. */
static int64_t run_end(const mm_list *list, int64_t nth)
{
    int64_t out = mm_list_number(list, FIELD_C, nth);
    while (++nth < list->count && mm_list_number(list, FIELD_C, nth) == out)
        continue;
    return nth;
}

static int64_t count_runs(const mm_list *list)
{
    int64_t runs = 0;
    for (int64_t nth = 0; nth < list->count; nth = run_end(list, nth))
        runs++;
    return runs;
}

static int64_t first_with(firsts seen, const mm_list *list, int64_t out, int64_t nth)
{
    uint64_t mask = ((uint64_t)1 << seen.bits) - 1;
    uint64_t slot = (uint64_t)out * 0x9E3779B97F4A7C15U >> (64 - seen.bits);
    while (seen.slots[slot] && mm_list_number(list, FIELD_C, seen.slots[slot] - 1) != out)
        slot = (slot + 1) & mask;
    if (!seen.slots[slot])
        seen.slots[slot] = nth + 1;
    return seen.slots[slot] - 1;
}

static clmm_status check_agrees(const mm_list *list, int field, int64_t nth, int64_t first)
{
    if (!has(list, field) || mm_list_number(list, field, nth) == mm_list_number(list, field, first))
        return CLMM_SUCCESS;
    return mm_fail(CLMM_BAD_ARGUMENT,
                   "entry %" PRId64 " of %s is %" PRId64 ", but must be %" PRId64
                   " as in entry %" PRId64 ", which names the same C",
                   nth, mm_field_names[field], mm_list_number(list, field, nth),
                   mm_list_number(list, field, first), first);
}

static clmm_status refuse_return(int64_t nth, int64_t out, int64_t first)
{
    return mm_fail(CLMM_BAD_ARGUMENT,
                   "entry %" PRId64 " of list->c is %" PRId64 " as entry %" PRId64
                   " is, with another C between, but list->adjacent is 1",
                   nth, out, first);
}

/* For a list that is plainly good. */
static clmm_status check_promise(const mm_list *list, firsts seen)
{
    for (int64_t nth = 0; nth < list->count; nth = run_end(list, nth)) {
        int64_t out = mm_list_number(list, FIELD_C, nth), first = first_with(seen, list, out, nth);
        if (first != nth)
            return refuse_return(nth, out, first);
    }
    return CLMM_SUCCESS;
}

/* ---- The whole list ---- */

/* Checks each entry, and notes each of its matrices that is in C's memory, a C only once. */
static clmm_status gather_blocks(mm_list_block *blocks, int64_t *count, const mm_list *list,
                                 firsts seen)
{
    int64_t first = -1, before = 0;
    for (int64_t nth = 0; nth < list->count; nth++) {
        entry_t entry;
        if (!mm_list_entry(&entry, list, nth)) {
            if (entry.state != ENTRY_EMPTY)
                return refuse_entry(list, &entry, nth);
            continue;
        }
        int64_t out = mm_list_number(list, FIELD_C, nth);
        if (first < 0 || out != before) {
            first = first_with(seen, list, out, nth);
            before = out;
            if (list->is_adjacent && first != nth)
                return refuse_return(nth, out, first);
        }
        MM_TRY(check_agrees(list, FIELD_M, nth, first));
        MM_TRY(check_agrees(list, FIELD_N, nth, first));
        MM_TRY(check_agrees(list, FIELD_LDC, nth, first));
        for (int i = 0; i < MATRICES; i++)
            if (list->places[i].is_with_out &&
                (i == FIELD_C ? first == nth : entry.values[FIELD_K]))
                blocks[(*count)++] =
                    (mm_list_block){nth, i, entry.values[i], entry.values[FIELD_LDA + i],
                                    entry_lines(&entry, &list->layout, i)};
    }
    return CLMM_SUCCESS;
}

static clmm_status check_fully(const mm_list *list, firsts seen, int64_t runs)
{
    int64_t inputs = list->places[FIELD_A].is_with_out + list->places[FIELD_B].is_with_out;
    mm_list_block *blocks = malloc((size_t)(runs + inputs * list->count) * sizeof *blocks);
    if (!blocks)
        return mm_fail_memory("a table to check the list");
    int64_t count = 0;
    clmm_status status = gather_blocks(blocks, &count, list, seen);
    if (status == CLMM_SUCCESS && count > 0)
        status = mm_list_check_overlap(list, blocks, count);
    free(blocks);
    return status;
}

clmm_status mm_list_check(const mm_list *list, const mm_list_survey *survey)
{
    if (!mm_list_is_on_host(list) || list->count <= 0)
        return CLMM_SUCCESS;
    bool is_plain = survey && is_plainly_good(list, survey);
    /* Offsets that never fall keep the promise. */
    if (is_plain && (!list->is_adjacent || survey->out_steps.least >= 0))
        return CLMM_SUCCESS;
    int64_t runs = count_runs(list);
    firsts seen = {.bits = 1};
    while (((int64_t)1 << seen.bits) < 2 * runs)
        seen.bits++;
    seen.slots = calloc((size_t)1 << seen.bits, sizeof *seen.slots);
    if (!seen.slots)
        return mm_fail_memory("a table to check the list");
    clmm_status status = is_plain ? check_promise(list, seen) : check_fully(list, seen, runs);
    free(seen.slots);
    return status;
}
