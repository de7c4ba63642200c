#include "lib/host/tiling.h"
#include "lib/base/arithmetic.h"
#include <math.h>

/* One block is computed while others wait for the bus, and one tile is used while another comes. */
enum { BLOCK_SLOTS = 3, PASSING_SLOTS = 2 };

/* A step's depth, in edges. Each step but the first has to read its block again. */
enum { DEPTH_IN_EDGES = 4 };

/* Equal parts of at most `most`, so that the last is not a sliver. */
static int64_t even_part(int64_t extent, int64_t most)
{
    int64_t part = mm_ceil_div(extent, mm_ceil_div(extent, most));
    return mm_min(mm_min(mm_round_up(part, most >= 512 ? 128 : 4), most), extent);
}

static mm_tiling cut(const mm_host_call *call, const mm_tiling_limits *limits, int64_t edge,
                     int64_t depth)
{
    int64_t longest = limits->line_bytes / mm_type_bytes((mm_type)call->type);
    mm_extents size = {even_part(call->m, mm_min(edge, longest)),
                       even_part(call->n, mm_min(edge, longest)),
                       even_part(call->k, mm_min(depth, longest))};
    mm_tiling tiling = {.size = size,
                        .count = {mm_ceil_div(call->m, size.rows), mm_ceil_div(call->n, size.cols),
                                  mm_ceil_div(call->k, size.depth)}};
    mm_host_call step = mm_call_part(call, (mm_range){0, size.rows}, (mm_range){0, size.cols},
                                     (mm_range){0, size.depth});
    for (mm_matrix matrix = 0; matrix < MM_MATRICES; matrix++)
        tiling.slot_bytes[matrix] = mm_packed_bytes(mm_call_lines(&step, matrix));
    return tiling;
}

static int64_t largest_slot(const mm_tiling *tiling)
{
    const int64_t *bytes = tiling->slot_bytes;
    return mm_max(mm_max(bytes[MM_A], bytes[MM_B]), bytes[MM_C]);
}

/* Small products get smaller blocks, so that there is something to overlap, and thin ones longer
 * blocks, so that a transfer is worth its command. */
static int64_t best_edge(const mm_host_call *call, const mm_tiling_limits *limits)
{
    int64_t longer = mm_max(call->m, call->n);
    int64_t edge = longer > 2 * limits->edge ? limits->edge : limits->edge / 2;
    while (edge < mm_min(mm_max(longer, call->k), limits->line_bytes)) {
        mm_tiling tiling = cut(call, limits, edge, DEPTH_IN_EDGES * edge);
        if (largest_slot(&tiling) > limits->line_bytes / 2)
            break;
        edge *= 2;
    }
    return edge;
}

/* Shares out the memory among whole panels. False if too few fit. */
static bool hold_panels(mm_tiling *tiling, const mm_tiling_limits *limits)
{
    mm_extents count = tiling->count;
    tiling->slots[MM_C] = mm_min(BLOCK_SLOTS, mm_tiling_blocks(tiling));
    int64_t room = limits->bytes - tiling->slots[MM_C] * tiling->slot_bytes[MM_C];
    int64_t a = count.depth * tiling->slot_bytes[MM_A], b = count.depth * tiling->slot_bytes[MM_B];
    int64_t least_a = mm_min(count.rows, PASSING_SLOTS) * a;
    int64_t least_b = mm_min(count.cols, PASSING_SLOTS) * b;
    if (least_a + least_b > room || largest_slot(tiling) > limits->allocation)
        return false;

    bool all_a_fits = count.rows * a + least_b <= room;
    bool all_b_fits = count.cols * b + least_a <= room;
    int64_t for_b = all_b_fits && !all_a_fits ? count.cols * b : least_b;
    tiling->band = mm_ceil_div(count.rows, mm_ceil_div(count.rows, (room - for_b) / a));
    tiling->held = mm_min(count.cols, (room - tiling->band * a) / b);
    tiling->slots[MM_A] = tiling->band * count.depth;
    tiling->slots[MM_B] = tiling->held * count.depth;
    return true;
}

/* The largest blocks that fit, since each reads a panel of both inputs. */
static mm_tiling hold_blocks(const mm_host_call *call, const mm_tiling_limits *limits)
{
    for (int64_t edge = mm_max(mm_max(call->m, call->n), 16 * limits->edge);;
         edge -= mm_ceil_div(edge, 16)) {
        mm_tiling tiling =
            cut(call, limits, edge, mm_min(mm_ceil_div(edge, 4), DEPTH_IN_EDGES * limits->edge));
        tiling.band = tiling.count.rows;
        tiling.held = 1;
        tiling.slots[MM_A] = tiling.slots[MM_B] = PASSING_SLOTS;
        tiling.slots[MM_C] = mm_min(PASSING_SLOTS, mm_tiling_blocks(&tiling));
        int64_t total = 0;
        for (mm_matrix matrix = 0; matrix < MM_MATRICES; matrix++)
            total += tiling.slots[matrix] * tiling.slot_bytes[matrix];
        if (total <= limits->bytes && largest_slot(&tiling) <= limits->allocation)
            return tiling;
    }
}

/* These two count the rows of A and columns of B that are uploaded. */
static double traffic_of_panels(const mm_tiling *tiling, const mm_host_call *call)
{
    double again = 1 - (double)tiling->held / (double)tiling->count.cols;
    double turns = (double)mm_ceil_div(tiling->count.rows, tiling->band) - 1;
    return (double)call->m + (double)call->n * (1 + turns * again);
}

static double traffic_of_blocks(const mm_tiling *tiling, const mm_host_call *call)
{
    return (double)(call->m * tiling->count.cols) + (double)(call->n * tiling->count.rows);
}

mm_tiling mm_tiling_choose(const mm_host_call *call, const mm_tiling_limits *limits)
{
    mm_tiling blocks = hold_blocks(call, limits);
    int64_t best = best_edge(call, limits);
    /* Smaller blocks than this would leave most of the device idle. */
    int64_t least = mm_max(mm_min(limits->edge, mm_max(blocks.size.rows, blocks.size.cols)) / 8, 1);
    for (int64_t edge = best; edge >= least; edge /= 2) {
        mm_tiling panels = cut(call, limits, edge, DEPTH_IN_EDGES * best);
        if (hold_panels(&panels, limits) &&
            traffic_of_panels(&panels, call) <= traffic_of_blocks(&blocks, call))
            return panels;
    }
    return blocks;
}

int64_t mm_tiling_blocks(const mm_tiling *tiling)
{
    return tiling->count.rows * tiling->count.cols;
}

typedef struct {
    int64_t row, col;
} cell;

/* A square that grows by a row, then a column: the most work for the fewest panels. */
static cell in_growing_square(int64_t nth)
{
    int64_t side = (int64_t)sqrt((double)nth), rest = nth - side * side;
    return rest < side ? (cell){side, rest} : (cell){rest - side, side};
}

/* A band begins row by row on the panels of B that are there, while its own of A arrive. */
static cell cell_of(const mm_tiling *tiling, int64_t block)
{
    int64_t cols = tiling->count.cols, held = tiling->held;
    int64_t band = block / (tiling->band * cols), nth = block % (tiling->band * cols);
    int64_t top = band * tiling->band, rows = mm_min(tiling->band, tiling->count.rows - top);
    int64_t side = mm_min(rows, held);
    cell at = {nth % rows, nth / rows};
    if (band == 0 && nth < side * side)
        at = in_growing_square(nth);
    else if (nth < rows * held && (band > 0 || rows > held))
        at = (cell){nth / held, nth % held};
    return (cell){top + at.row, band % 2 ? cols - 1 - at.col : at.col};
}

static mm_host_call part_at(const mm_tiling *tiling, const mm_host_call *call, cell at,
                            mm_range depth)
{
    mm_extents size = tiling->size;
    return mm_call_part(call, (mm_range){at.row * size.rows, size.rows},
                        (mm_range){at.col * size.cols, size.cols}, depth);
}

mm_host_call mm_tiling_block(const mm_tiling *tiling, const mm_host_call *call, int64_t block)
{
    return part_at(tiling, call, cell_of(tiling, block), (mm_range){0, call->k});
}

mm_host_call mm_tiling_step(int64_t tiles[MM_MATRICES], const mm_tiling *tiling,
                            const mm_host_call *call, int64_t step)
{
    int64_t steps = tiling->count.depth, nth = step % steps;
    cell at = cell_of(tiling, step / steps);
    tiles[MM_A] = at.row * steps + nth;
    tiles[MM_B] = at.col * steps + nth;
    tiles[MM_C] = step / steps;
    return part_at(tiling, call, at, (mm_range){nth * tiling->size.depth, tiling->size.depth});
}
