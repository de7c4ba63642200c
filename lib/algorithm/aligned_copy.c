/* Copies to the workspace each input that the kernel cannot load in vectors, or whose lines are to
 * start cache lines. It transposes one that runs the wrong way for its tile. A preread input passes
 * through its read function. */
#include "lib/algorithm/algorithm.h"

#include "lib/kernel/features/fusion.h"
#include "lib/kernel/tensor.h"

#include <string.h>

/* What a work-item of cl/step/align.cl copies, and the side of the square of cl/step/transpose.cl.
 */
enum { ELEMENTS_EACH = 8, SQUARE = 64 };

static bool wraps(const mm_blueprint *blueprint)
{
    return blueprint->aligns[MM_LHS] || blueprint->aligns[MM_RHS];
}

/* The members, lines and length of an input's copy. A function may make other values of a shared
 * matrix for each member. */
static mm_position extent_of(const mm_blueprint *blueprint, int input)
{
    bool k_major = blueprint->recipe.inputs[input].k_major;
    int64_t rows = blueprint->panel[input], k = blueprint->problem.k;
    int64_t members = mm_is_preread(blueprint, input) ? blueprint->panel_members
                                                      : mm_panel_members(blueprint, input);
    return (mm_position){members, k_major ? rows : k, k_major ? k : rows};
}

static double workspace(const mm_blueprint *blueprint)
{
    double bytes = 0;
    for (int input = MM_LHS; input <= MM_RHS; input++) {
        mm_position extent = extent_of(blueprint, input);
        if (blueprint->aligns[input])
            bytes += mm_workspace_bytes(blueprint->problem.operands[input].type, extent.member,
                                        extent.row, extent.col);
    }
    return bytes;
}

/* To the function, a copy that runs along k is the lhs of a product and any other is the rhs: of
 * the problem itself, or of its transpose. */
static void add_function(mm_step *step, const mm_blueprint *blueprint, int input)
{
    const mm_problem *problem = &blueprint->problem;
    int side = blueprint->recipe.inputs[input].k_major ? MM_LHS : MM_RHS;
    int64_t first = input == MM_LHS ? problem->origin.row : problem->origin.col;
    mm_fusion *user = &step->recipe.extras.user;
    user->text = problem->fusion.text;
    user->reads[side] = problem->fusion.reads[input];
    user->transposed = problem->fusion.transposed != (side != input);
    step->extras.origin.row = side == MM_LHS ? first : 0;
    step->extras.origin.col = side == MM_LHS ? 0 : first;
}

/* Whether cl/step/shift.cl can make the copy. Larger elements are copied well enough one by one. */
static bool is_shifted(const mm_blueprint *blueprint, int input, mm_view from, mm_view to)
{
    return blueprint->may_shift && mm_type_bytes(from.type) <= 2 && from.col_stride == 1 &&
           !from.fold.places && !blueprint->recipe.extras.gated &&
           !mm_is_preread(blueprint, input) &&
           to.members * to.rows * to.row_stride < (int64_t)1 << 33;
}

/* The last panel may be smaller than its copy, so the extents are those of `from`. */
static void add_shift(mm_step *step, int input, mm_view to, mm_view from, int items)
{
    int64_t bytes = mm_type_bytes(from.type), line = mm_ceil_div(from.cols * bytes, 16);
    int64_t vectors = (to.batch_stride ? from.members : 1) * from.rows * line;
    shift_input_t copy = {.from = from.offset * bytes,
                          .member_stride = from.batch_stride * bytes,
                          .line_stride = from.row_stride * bytes,
                          .to = to.offset * bytes,
                          .member_pitch = to.batch_stride * bytes,
                          .pitch = to.row_stride * bytes,
                          .line_bytes = from.cols * bytes,
                          .line = divisor_of((unsigned)line),
                          .lines = divisor_of((unsigned)from.rows),
                          .vectors = (unsigned)vectors,
                          .groups = (unsigned)mm_ceil_div(vectors, (int64_t)items * VECTORS_EACH)};
    memcpy(step->own + input * sizeof copy, &copy, sizeof copy);
    step->memories[1 + input] = from.memory;
    step->groups += copy.groups;
}

/* Emits the copy, or adds it to `shifts`. Returns it as rows by k. */
static mm_view copy_input(mm_builder *b, mm_step *shifts, const mm_blueprint *blueprint, int input)
{
    bool k_major = blueprint->recipe.inputs[input].k_major;
    mm_view from = mm_transposed_if(!k_major, mm_input_view(&blueprint->problem, input));
    mm_position extent = extent_of(blueprint, input);
    mm_view to = mm_reserve(b, from.type, extent.member, extent.row, extent.col);
    if (is_shifted(blueprint, input, from, to)) {
        add_shift(shifts, input, to, from, blueprint->step_items);
        return mm_transposed_if(!k_major, to);
    }
    mm_step step = k_major && !mm_input_is_k_major(&blueprint->problem, input)
                       ? mm_copy_step(blueprint, MM_STEP_TRANSPOSE, to, from, SQUARE, SQUARE)
                       : mm_copy_step(blueprint, MM_STEP_ALIGN, to, from, 1,
                                      ELEMENTS_EACH * blueprint->step_items);
    if (mm_is_preread(blueprint, input))
        add_function(&step, blueprint, input);
    /* A gated copy is seldom needed, and a small grid finds that out sooner. */
    if (step.recipe.extras.gated && step.recipe.step == MM_STEP_ALIGN)
        step.groups = mm_min(step.groups, 16 * blueprint->residents);
    mm_builder_step(b, &step);
    return mm_transposed_if(!k_major, to);
}

static void emit(mm_builder *b, const mm_blueprint *blueprint)
{
    mm_blueprint aligned = *blueprint;
    mm_step shifts = {.recipe = {.step = MM_STEP_SHIFT,
                                 .partitions = {1, blueprint->step_items},
                                 .on_cpu = blueprint->recipe.on_cpu},
                      .memories = {MM_IN_WORKSPACE},
                      .own = {0}};
    for (int input = MM_LHS; input <= MM_RHS; input++) {
        if (blueprint->aligns[input])
            aligned.problem.operands[input] =
                mm_transposed_if(input == MM_RHS, copy_input(b, &shifts, blueprint, input));
        aligned.aligns[input] = false;
    }
    if (shifts.groups)
        mm_builder_step(b, &shifts);
    mm_emit(b, &aligned);
}

const mm_algorithm mm_aligned_copy_algorithm = {
    .name = "aligned_copy", .emit = emit, .wraps = wraps, .workspace = workspace};
