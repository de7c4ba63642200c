#include "lib/algorithm/routines/blocks.h"

#include "lib/problem/check.h"

static mm_halves in_order(mm_view triangle, mm_view top, mm_view bottom)
{
    return triangle.triangle == MM_LOWER ? (mm_halves){top, bottom} : (mm_halves){bottom, top};
}

mm_halves mm_diagonal_halves(mm_view triangle, int64_t leaf)
{
    int64_t half = mm_half(triangle.rows, leaf), rest = triangle.rows - half;
    return in_order(triangle, mm_block(triangle, 0, 0, half, half),
                    mm_block(triangle, half, half, rest, rest));
}

mm_view mm_off_diagonal(mm_view triangle, int64_t leaf)
{
    int64_t half = mm_half(triangle.rows, leaf), rest = triangle.rows - half;
    return mm_general(triangle.triangle == MM_LOWER ? mm_block(triangle, half, 0, rest, half)
                                                    : mm_block(triangle, 0, half, half, rest));
}

mm_halves mm_row_halves(mm_view rows, mm_view triangle, int64_t leaf)
{
    int64_t half = mm_half(triangle.rows, leaf);
    return in_order(triangle, mm_rows(rows, 0, half), mm_rows(rows, half, rows.rows - half));
}

/* The choice is made for the workspace that the job was promised, so a shortage changes no bit. */
static void emit_product(mm_builder *b, mm_problem product)
{
    mm_problem_scale(&product, product.alpha, product.beta);
    product.ozaki = b->job->problem.ozaki;
    if (b->status != CLMM_SUCCESS || mm_problem_is_idle(&product))
        return;
    int64_t promised = mm_room_left(b) + b->job->most_workspace_bytes - b->room;
    /* A limit of 0 is the default. */
    int64_t limit = promised >= MM_WORKSPACE_BYTES ? 0 : mm_max(promised, 1);
    mm_blueprint blueprint;
    b->status = b->chooser.choose(&blueprint, b->chooser.state, &product, limit, NULL);
    if (b->status == CLMM_SUCCESS)
        mm_emit(b, &blueprint);
}

void mm_update(mm_builder *b, mm_view out, mm_value alpha, mm_view lhs, mm_view rhs, mm_value beta)
{
    emit_product(b, mm_problem_of(out, alpha, mm_general(lhs), mm_general(rhs), beta));
}

void mm_eliminate(mm_builder *b, mm_view out, mm_view lhs, mm_view rhs, mm_value beta)
{
    mm_problem product = mm_problem_of(out, MM_VALUE(-1), mm_general(lhs), mm_general(rhs), beta);
    product.cancels = true;
    emit_product(b, product);
}

mm_view mm_reserve_like(mm_builder *b, mm_view like)
{
    bool runs_down = like.row_stride < like.col_stride || like.cols == 1;
    like = mm_transposed_if(runs_down, like);
    return mm_transposed_if(runs_down, mm_reserve(b, like.type, 1, like.rows, like.cols));
}

/* In elements. */
static int64_t own_room(const mm_builder *b, mm_type type)
{
    return mm_min(b->job->most_workspace_bytes / 4, MM_WORKSPACE_BYTES) / mm_type_bytes(type);
}

/* A line in the workspace is rounded up to this many elements at most. */
enum { GRAIN = 32 };

int64_t mm_most_cols(const mm_builder *b, mm_view x)
{
    int64_t most = own_room(b, x.type) / mm_round_up(x.rows, GRAIN) / GRAIN * GRAIN;
    return most ? mm_round_up(mm_ceil_div(x.cols, mm_ceil_div(x.cols, most)), GRAIN) : 1;
}

int64_t mm_most_order(const mm_builder *b, mm_type type)
{
    int64_t order = (int64_t)sqrt((double)own_room(b, type));
    return order >= GRAIN ? order / GRAIN * GRAIN : mm_max(order * order / GRAIN, 1);
}

bool mm_may_copy(const mm_builder *b, mm_view x)
{
    return (double)mm_round_up(x.rows, GRAIN) * (double)mm_round_up(x.cols, GRAIN) <=
           (double)own_room(b, x.type);
}
