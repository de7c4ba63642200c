/* The checks of a list on the host. */
#include "lib/base/error.h"
#include "lib/list/list.h"
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static bool has(const mm_list *list, int field)
{
    return list->layout.fields[field].bytes != 0;
}

/* ---- Each entry by itself ---- */

bool mm_list_entry(entry_t *entry, const mm_list *list, int64_t nth)
{
    index_t numbers[FIELDS];
    for (int field = 0; field < FIELDS; field++)
        numbers[field] = has(list, field) ? mm_list_number(list, field, nth) : 0;
    return entry_read(entry, &list->layout, numbers);
}

static clmm_status refuse_entry(const mm_list *list, const entry_t *entry, int64_t nth)
{
    static const char *const limits[] = {"to lie in its buffer", "as the plan has the largest size",
                                         "as a leading dimension is below 2^31"};
    int culprit = entry->culprit, matrix = culprit % MATRICES;
    const field_t *field = &list->layout.fields[culprit];
    char rule[MM_TEXT_SIZE];
    if (entry->state == ENTRY_OUT_OF_RANGE)
        (void)snprintf(rule, sizeof rule, "must be from %" PRId64 " to %" PRIu64 ", %s",
                       field->base, (uint64_t)field->base + (uint64_t)field->most,
                       limits[culprit / MATRICES]);
    else if (entry->state == ENTRY_SHORT_LEAD)
        (void)snprintf(rule, sizeof rule, "its %s has %" PRId64 " %s",
                       (const char[]){(char)('A' + matrix), 0},
                       entry_lines(entry, &list->layout, matrix).length,
                       list->layout.row_major[matrix] ? "columns" : "rows");
    else
        (void)snprintf(rule, sizeof rule,
                       "its %c needs %" PRId64 " elements from there, and the buffer has %" PRId64,
                       'A' + matrix, entry_span(entry, &list->layout, matrix),
                       list->layout.rooms[matrix] - entry->values[matrix]);
    return mm_fail(CLMM_BAD_ARGUMENT, "entry %" PRId64 " of %s is %" PRId64 ", but %s", nth,
                   mm_field_names[culprit], mm_list_number(list, culprit, nth), rule);
}

static clmm_status check_entries(const mm_list *list)
{
    entry_t entry;
    for (int64_t nth = 0; nth < list->count; nth++)
        if (!mm_list_entry(&entry, list, nth) && entry.state != ENTRY_EMPTY)
            return refuse_entry(list, &entry, nth);
    return CLMM_SUCCESS;
}

/* Where entries differ only in their offsets, all are good if the farthest offsets are. */
static bool extremes_are_good(const mm_list *list, const uint64_t *farthest)
{
    index_t numbers[FIELDS] = {0};
    for (int i = 0; i < FIELDS; i++) {
        const field_t *field = &list->layout.fields[i];
        if (has(list, i) &&
            (i >= MATRICES || __builtin_add_overflow(field->base, farthest[i], &numbers[i])))
            return false;
    }
    entry_t entry;
    return entry_read(&entry, &list->layout, numbers);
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

static bool is_zero(const mm_list *list, int field, int64_t nth)
{
    return has(list, field) && mm_list_number(list, field, nth) == list->layout.fields[field].base;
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

static bool shapes_vary(const mm_list *list)
{
    return has(list, FIELD_M) || has(list, FIELD_N) || has(list, FIELD_LDC);
}

static clmm_status check_against_firsts(const mm_list *list, firsts seen)
{
    bool varies = shapes_vary(list);
    int64_t first = -1, before = 0;
    for (int64_t nth = 0; nth < list->count; nth = varies ? nth + 1 : run_end(list, nth)) {
        if (varies && (is_zero(list, FIELD_M, nth) || is_zero(list, FIELD_N, nth)))
            continue;
        int64_t out = mm_list_number(list, FIELD_C, nth);
        if (first < 0 || out != before) {
            first = first_with(seen, list, out, nth);
            before = out;
            if (list->is_adjacent && first != nth)
                return mm_fail(CLMM_BAD_ARGUMENT,
                               "entry %" PRId64 " of list->c is %" PRId64 " as entry %" PRId64
                               " is, with another C between, but list->adjacent is 1",
                               nth, out, first);
        }
        if (varies && first != nth) {
            MM_TRY(check_agrees(list, FIELD_M, nth, first));
            MM_TRY(check_agrees(list, FIELD_N, nth, first));
            MM_TRY(check_agrees(list, FIELD_LDC, nth, first));
        }
    }
    return CLMM_SUCCESS;
}

static clmm_status check_targets(const mm_list *list)
{
    firsts seen = {.bits = 1};
    for (int64_t runs = count_runs(list); ((int64_t)1 << seen.bits) < 2 * runs;)
        seen.bits++;
    seen.slots = calloc((size_t)1 << seen.bits, sizeof *seen.slots);
    if (!seen.slots)
        return mm_fail_memory("a table to check the list");
    clmm_status status = check_against_firsts(list, seen);
    free(seen.slots);
    return status;
}

clmm_status mm_list_check(const mm_list *list, const mm_list_survey *survey)
{
    for (int field = 0; field < FIELDS; field++)
        if (list->buffers[field])
            return CLMM_SUCCESS;
    if (list->count == 0)
        return CLMM_SUCCESS;
    if (!survey || !extremes_are_good(list, survey->farthest))
        MM_TRY(check_entries(list));
    /* Offsets that always rise name no C twice, and those that never fall keep the promise. */
    int64_t least_step = survey ? survey->least_step : -1;
    bool may_clash = (shapes_vary(list) && least_step < 1) || (list->is_adjacent && least_step < 0);
    return may_clash ? check_targets(list) : CLMM_SUCCESS;
}
