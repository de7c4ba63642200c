#include "lib/algorithm/routines/leaves.h"

#include "lib/kernel/triangle.h"

#include <string.h>

_Static_assert(sizeof(leaf_t) <= MM_MOST_OWN_BYTES && (int)IS_HERMITIAN == MM_HERMITIAN &&
                   (int)IS_UNIT_TRIANGULAR == MM_UNIT_TRIANGULAR,
               "the arguments fit a step, and structures have the same numbers there");

enum { PACK_BYTES = 64, SHARED_ROW_BYTES = 512 };

/* The job's recipe holds what all its leaves' have in common. */
void mm_leaves_fit(mm_blueprint *job, const mm_device *device)
{
    enum { PARALLEL_BYTES = 32 << 10, ROOMY_BYTES = 128 << 10 };
    mm_type type = job->problem.lhs.type;
    bool is_serial = device->is_cpu || device->max_work_items < LEAF_ITEMS ||
                     device->local_bytes < PARALLEL_BYTES;
    int serial_order = device->local_bytes >= ROOMY_BYTES      ? 64
                       : device->local_bytes >= PARALLEL_BYTES ? 32
                                                               : 16;
    job->recipe = (mm_recipe){.step = MM_STEP_COMBINE,
                              .input_type = (int)type,
                              .output_type = (int)type,
                              .partitions = {1, is_serial ? 1 : LEAF_ITEMS},
                              .depth = is_serial         ? serial_order
                                       : type == MM_C128 ? 64
                                                         : 128,
                              .run = is_serial ? PACK_BYTES / mm_type_bytes(mm_type_real(type)) : 2,
                              .on_cpu = device->is_cpu,
                              .has_ptx = device->sm >= 70,
                              .has_redux = device->sm >= 80};
    job->residents = device->compute_units;
    job->shares_panels = !is_serial && job->recipe.has_ptx;
}

static bool is_serial(const mm_builder *b)
{
    return b->job->recipe.partitions[MM_RHS] == 1;
}

int mm_leaf_order(const mm_builder *b)
{
    return b->job->recipe.depth;
}

static bool shares_panel(const mm_builder *b, int64_t rows)
{
    return b->job->shares_panels && rows <= mm_min(b->job->residents, LEAF_ITEMS) * LEAF_ITEMS;
}

int mm_panel_width(const mm_builder *b, int64_t rows)
{
    return shares_panel(b, rows)
               ? (int)mm_min(64, SHARED_ROW_BYTES / mm_type_bytes(b->job->recipe.input_type))
               : 16;
}

/* ---- Steps ---- */

typedef struct {
    mm_step step;
    leaf_t own;
} leaf;

static leaf leaf_of(const mm_builder *b, int kernel, int64_t groups, mm_view shape)
{
    leaf made = {.step = {.recipe = b->job->recipe, .groups = groups, .own = {0}},
                 .own = {.rows = shape.rows, .cols = shape.cols}};
    made.step.recipe.step = kernel;
    return made;
}

/* For a kernel that takes one piece after another: no more work-groups than keep the device busy.
 */
static int64_t busy_groups(const mm_builder *b, int64_t pieces)
{
    return mm_min(pieces, b->job->residents * (is_serial(b) ? 4 : 32));
}

static void bind(leaf *l, int buffer, mm_view view)
{
    matrix_t *matrices[] = {&l->own.a, &l->own.b, &l->own.c};
    l->step.memories[buffer] = view.memory;
    if (buffer == LEAF_PIVOTS)
        l->own.pivots = view.offset;
    else if (buffer == LEAF_INFO)
        l->own.info = view.offset;
    else
        *matrices[buffer] =
            (matrix_t){view.offset,    view.row_stride,     view.col_stride,
                       view.conjugate, (int)view.structure, mm_kernel_triangle(&view)};
    l->own.has_info |= buffer == LEAF_INFO;
}

static void reserve(mm_builder *b, leaf *l, int64_t bytes)
{
    l->own.workspace = mm_reserve_bytes(b, bytes);
    l->step.memories[LEAF_WORKSPACE] = MM_IN_WORKSPACE;
}

static void launch(mm_builder *b, leaf *l)
{
    memcpy(l->step.own, &l->own, sizeof l->own);
    mm_builder_step(b, &l->step);
}

static leaf leaf_of_squares(const mm_builder *b, int kernel, mm_view shape)
{
    int64_t squares = mm_ceil_div(shape.rows, COMBINE_EDGE) * mm_ceil_div(shape.cols, COMBINE_EDGE);
    return leaf_of(b, kernel, busy_groups(b, squares), shape);
}

static leaf combination(const mm_builder *b, mm_view out, mm_value alpha, mm_view x, mm_value beta,
                        mm_view y)
{
    leaf l = leaf_of_squares(b, MM_STEP_COMBINE, out);
    /* The squares follow one another along the rows. */
    bool runs_down = out.row_stride < out.col_stride;
    const mm_view views[] = {x, y, out};
    for (int buffer = LEAF_A; buffer <= LEAF_C; buffer++)
        bind(&l, buffer, mm_transposed_if(runs_down, views[buffer]));
    l.own.rows = runs_down ? out.cols : out.rows;
    l.own.cols = runs_down ? out.rows : out.cols;
    mm_scalars_as_bits(l.own.scalars, out.type, alpha, beta);
    return l;
}

void mm_combine(mm_builder *b, mm_view out, mm_value alpha, mm_view x, mm_value beta, mm_view y)
{
    leaf l = combination(b, out, alpha, x, beta, y);
    launch(b, &l);
}

void mm_copy(mm_builder *b, mm_view out, mm_view x, const mm_view *info)
{
    leaf l = combination(b, out, (mm_value){1, 0}, x, (mm_value){0, 0}, (mm_view){0});
    if (info)
        bind(&l, LEAF_INFO, *info);
    launch(b, &l);
}

void mm_adjoin(mm_builder *b, mm_view out, mm_view x, mm_view y)
{
    leaf l = leaf_of_squares(b, MM_STEP_ADJOIN, x);
    bind(&l, LEAF_A, x);
    bind(&l, LEAF_B, y);
    bind(&l, LEAF_C, out);
    launch(b, &l);
}

void mm_norm(mm_builder *b, mm_view result, mm_view x)
{
    enum { LEAST_SHARE = 4096, MOST_SHARES = 1024 };
    x = mm_transposed_if(x.row_stride < x.col_stride, x);
    int64_t shares = mm_min(mm_ceil_div(x.rows * x.cols, LEAST_SHARE), MOST_SHARES);
    leaf l = leaf_of(b, MM_STEP_NORM, shares, x);
    bind(&l, LEAF_A, x);
    if (shares) {
        reserve(b, &l, shares * NORM_SUMS * mm_type_bytes(result.type));
        l.own.first = (int)shares;
        launch(b, &l);
    }
    bind(&l, LEAF_C, result);
    l.step.groups = 1;
    l.own.first = 0;
    l.own.count = (int)shares;
    l.own.has_info = true;
    launch(b, &l);
}

void mm_inspect(mm_builder *b, mm_view info, mm_view x, int64_t count)
{
    leaf l = leaf_of(b, MM_STEP_INSPECT, 1, x);
    bind(&l, LEAF_A, x);
    bind(&l, LEAF_INFO, info);
    l.own.count = (int)count;
    launch(b, &l);
}

/* Only a kernel takes a view with a negative stride. */
static mm_view upside_down(mm_view view)
{
    view.offset += (view.rows - 1) * view.row_stride;
    view.row_stride = -view.row_stride;
    return view;
}

void mm_solve_leaf(mm_builder *b, mm_view triangle, mm_value alpha, mm_view x)
{
    /* Some devices count a launch's work-items in 31 bits. */
    enum { SERIAL_COLS = 64, MOST_COLS = 1 << 27 };
    /* With its rows and columns reversed, an upper triangle is a lower one. */
    if (triangle.triangle == MM_UPPER) {
        triangle = mm_transposed(upside_down(mm_transposed(upside_down(triangle))));
        x = upside_down(x);
    }
    for (int64_t left = 0; left < x.cols; left += MOST_COLS) {
        mm_view part = mm_cols(x, left, mm_min(x.cols - left, MOST_COLS));
        leaf l = is_serial(b) ? leaf_of(b, MM_STEP_SOLVE_SERIAL,
                                        busy_groups(b, mm_ceil_div(part.cols, SERIAL_COLS)), part)
                              : leaf_of(b, MM_STEP_SOLVE, mm_ceil_div(part.cols, SOLVE_COLS), part);
        /* NVIDIA's compiler is told to leave registers for a second work-group, where they suffice.
         */
        if (l.step.recipe.has_ptx && !is_serial(b) && !mm_type_is_complex(x.type))
            l.step.recipe.residents = 2;
        bind(&l, LEAF_A, triangle);
        bind(&l, LEAF_C, part);
        mm_scalars_as_bits(l.own.scalars, x.type, alpha, (mm_value){0, 0});
        launch(b, &l);
    }
}

int64_t mm_cholesky_leaf(mm_builder *b, mm_view columns, int64_t first, mm_view info)
{
    int share = CHOLESKY_SHARE(mm_leaf_order(b), b->job->recipe.has_ptx);
    int64_t below =
        is_serial(b) ? 0 : mm_min(columns.rows - columns.cols, b->job->residents * share);
    mm_view block = mm_rows(columns, 0, columns.cols + below);
    leaf l = leaf_of(b, is_serial(b) ? MM_STEP_CHOLESKY_SERIAL : MM_STEP_CHOLESKY,
                     mm_max(1, mm_ceil_div(below, share)), block);
    l.step.memories[LEAF_NOTES] = is_serial(b) ? MM_IN_NOTHING : MM_IN_COUNTERS;
    bind(&l, LEAF_C, block);
    bind(&l, LEAF_INFO, info);
    l.own.first = (int)first;
    launch(b, &l);
    return block.rows;
}

void mm_lu_panel(mm_builder *b, mm_view block, int64_t first, mm_view pivots, mm_view info)
{
    int64_t used = b->used;
    leaf l = leaf_of(b, MM_STEP_LU, 1, block);
    l.step.recipe.depth = mm_panel_width(b, block.rows);
    if (shares_panel(b, block.rows)) {
        l.step.recipe.step = MM_STEP_LU_SHARED;
        l.step.groups = mm_ceil_div(block.rows, LEAF_ITEMS);
        l.step.memories[LEAF_NOTES] = MM_IN_COUNTERS;
        reserve(b, &l, 2 * l.step.groups * OFFER_BYTES);
    }
    bind(&l, LEAF_C, block);
    bind(&l, LEAF_PIVOTS, pivots);
    bind(&l, LEAF_INFO, info);
    l.own.first = (int)first;
    launch(b, &l);
    b->used = used;
}

void mm_exchange_rows(mm_builder *b, mm_view x, mm_exchanges exchanges)
{
    enum { SERIAL_COLS = 32, MOST_COLS = 1 << 26 };
    for (int64_t left = 0; left < x.cols; left += MOST_COLS) {
        mm_view part = mm_cols(x, left, mm_min(x.cols - left, MOST_COLS));
        leaf l = is_serial(b) ? leaf_of(b, MM_STEP_SWAP_SERIAL,
                                        busy_groups(b, mm_ceil_div(part.cols, SERIAL_COLS)), part)
                              : leaf_of(b, MM_STEP_SWAP, mm_ceil_div(part.cols, SWAP_COLS), part);
        l.step.recipe.partitions[MM_RHS] = is_serial(b) ? 1 : LEAF_ITEMS / 2;
        l.step.memories[LEAF_NOTES] = exchanges.is_callers ? MM_IN_FAULTS : MM_IN_NOTHING;
        bind(&l, LEAF_C, part);
        bind(&l, LEAF_PIVOTS, exchanges.pivots);
        l.own.first = (int)exchanges.first;
        l.own.count = (int)exchanges.count;
        l.own.is_backward = exchanges.is_backward;
        launch(b, &l);
    }
}
