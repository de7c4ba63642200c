/* Finds two blocks of a list that share memory, one of them a C.
 *
 * The blocks are sorted by their first address and swept once. Memory is seen as a matrix whose
 * leading dimension is the first strided C's, and for each of its rows the sweep remembers the
 * block that reaches furthest. A block with another leading dimension is cut into its lines. */
#include "lib/problem/list/overlap.h"

#include "lib/base/error.h"

#include <inttypes.h>
#include <stdlib.h>

/* A block, or one line of it. It covers `length` rows, and all three count units. */
typedef struct {
    uint64_t start, end, length;
    const mm_list_block *block;
} piece;

/* In one row, the pieces that end last. */
typedef struct {
    const piece *read, *written;
} row;

typedef struct {
    const mm_list *list;
    uint64_t unit; /* bytes that divide every address */
    uint64_t lead;
    piece *pieces; /* NULL while they are being counted */
    int64_t count;
} sweep;

static uint64_t in_units(const sweep *s, const mm_list_block *block, int64_t elements)
{
    return (uint64_t)elements * (s->list->places[block->matrix].element_bytes / s->unit);
}

static bool has_gaps(const mm_list_block *block)
{
    return block->lines.count > 1 && block->lead > block->lines.length;
}

static void cut(sweep *s, const mm_list_block *block)
{
    uint64_t lead = in_units(s, block, block->lead);
    uint64_t length = in_units(s, block, block->lines.length);
    uint64_t start =
        s->list->places[block->matrix].start / s->unit + in_units(s, block, block->offset);
    uint64_t end = start + (uint64_t)(block->lines.count - 1) * lead + length;
    bool is_whole = !has_gaps(block) || lead == s->lead;
    int64_t count = is_whole ? 1 : block->lines.count;
    for (int64_t i = 0; s->pieces && i < count; i++, start += lead)
        s->pieces[s->count + i] = (piece){start, is_whole ? end : start + length,
                                          has_gaps(block) ? length : end - start, block};
    s->count += count;
}

/* Rows pay off unless there are more of them than lines to sort. */
static uint64_t choose_lead(const sweep *s, const mm_list_block *blocks, int64_t count)
{
    uint64_t lead = 0, lines = 0;
    for (const mm_list_block *block = blocks; block < blocks + count; block++) {
        if (!lead && block->matrix == FIELD_C && has_gaps(block))
            lead = in_units(s, block, block->lead);
        if (has_gaps(block) && in_units(s, block, block->lead) == lead)
            lines += (uint64_t)block->lines.count;
    }
    return lead && lead <= 4 * lines ? lead : 1;
}

static int by_start(const void *one, const void *other)
{
    uint64_t a = ((const piece *)one)->start, b = ((const piece *)other)->start;
    return (a > b) - (a < b);
}

static void sort(piece *pieces, int64_t count)
{
    int64_t in_order = 1;
    while (in_order < count && pieces[in_order - 1].start <= pieces[in_order].start)
        in_order++;
    if (in_order < count)
        qsort(pieces, (size_t)count, sizeof *pieces, by_start);
}

static clmm_status refuse(const sweep *s, const mm_list_block *out, const mm_list_block *other)
{
    return mm_fail(CLMM_BAD_ARGUMENT,
                   "entry %" PRId64 " of list->c is %" PRId64 " and entry %" PRId64
                   " of %s is %" PRId64 ", so that C overlaps that %c, but they must share no "
                   "element%s",
                   out->entry, mm_list_number(s->list, FIELD_C, out->entry), other->entry,
                   mm_field_names[other->matrix],
                   mm_list_number(s->list, other->matrix, other->entry), 'A' + other->matrix,
                   other->matrix == FIELD_C ? " or be the same block" : "");
}

static clmm_status run_sweep(const sweep *s, row *rows)
{
    for (const piece *p = s->pieces; p < s->pieces + s->count; p++) {
        bool is_out = p->block->matrix == FIELD_C;
        row *r = &rows[p->start % s->lead];
        uint64_t end = p->start + (p->length < s->lead ? p->length : s->lead);
        for (uint64_t at = p->start; at < end; at++, r = r + 1 < rows + s->lead ? r + 1 : rows) {
            if (r->written && r->written->end > at)
                return refuse(s, r->written->block, p->block);
            if (is_out && r->read && r->read->end > at)
                return refuse(s, p->block, r->read->block);
            const piece **last = is_out ? &r->written : &r->read;
            if (!*last || (*last)->end < p->end)
                *last = p;
        }
    }
    return CLMM_SUCCESS;
}

clmm_status mm_list_check_overlap(const mm_list *list, const mm_list_block *blocks, int64_t count)
{
    sweep s = {.list = list};
    uint64_t bits = list->places[FIELD_C].element_bytes;
    for (int matrix = 0; matrix < MATRICES; matrix++)
        if (list->places[matrix].is_with_out)
            bits |= list->places[matrix].start | list->places[matrix].element_bytes;
    s.unit = bits & -bits;
    s.lead = choose_lead(&s, blocks, count);
    for (int64_t i = 0; i < count; i++)
        cut(&s, &blocks[i]);
    if (s.count < 2)
        return CLMM_SUCCESS;

    s.pieces = malloc((size_t)s.count * sizeof *s.pieces);
    row *rows = calloc(s.lead, sizeof *rows);
    clmm_status status = CLMM_SUCCESS;
    if (s.pieces && rows) {
        s.count = 0;
        for (int64_t i = 0; i < count; i++)
            cut(&s, &blocks[i]);
        sort(s.pieces, s.count);
        status = run_sweep(&s, rows);
    } else {
        status = mm_fail_memory("a table to check the list");
    }
    free(s.pieces);
    free(rows);
    return status;
}
