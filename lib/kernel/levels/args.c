/* The args level. */
#include "lib/kernel/levels/args.h"

#include "lib/base/arithmetic.h"
#include "lib/kernel/features/fusion.h"
#include "lib/kernel/features/quantized.h"
#include "lib/kernel/levels/fragments.h"
#include "lib/kernel/tensor.h"

enum { GPU_VECTOR_BYTES = 16 };

const mm_variant mm_args[MM_ARGS_END] = {
    [MM_ARGS_TENSOR] = {.name = "tensor", .files = {"args/tensor.cl"}},
    [MM_ARGS_WIDENED] = {.name = "widened", .files = {"args/widened.cl"}},
    [MM_ARGS_TENSOR_MAP] = {.name = "tensor_map",
                            .files = {"args/tensor.cl", "args/tensor_map.cl"}},
};

int mm_vector_bytes(const mm_blueprint *blueprint, const mm_device *device)
{
    bool whole_registers =
        blueprint->choices.global == MM_GLOBAL_SWEEP || blueprint->choices.stage == MM_STAGE_SERIAL;
    return whole_registers ? mm_cpu_vector_bytes(device) : GPU_VECTOR_BYTES;
}

static void make_direction(mm_input_recipe *side, const mm_problem *problem, int input)
{
    mm_view tensor = mm_input_view(problem, input);
    side->k_major = mm_input_is_k_major(problem, input);
    side->dense = (side->k_major ? tensor.col_stride : tensor.row_stride) == 1;
    side->conjugate = tensor.conjugate;
}

/* A lone row whose strides tie has both directions, and only vectors make the second worth a
 * program. It takes the one that it would have with more rows, or beside a longer k. */
static void share_narrow_program(mm_recipe *recipe, const mm_problem *problem)
{
    const mm_view *rhs = &problem->rhs;
    if (problem->n == 1 && rhs->row_stride == rhs->col_stride && rhs->type != MM_E2M1)
        recipe->inputs[MM_RHS].k_major = problem->k == 1 && !recipe->inputs[MM_LHS].k_major;
}

static void make_slab(mm_input_recipe *side, const mm_recipe *recipe, int input, bool needs_k_major)
{
    /* The unit tile reads vectors across the rows, except for a CPU's broadcasts of lhs. */
    bool sweeps = recipe->global == MM_GLOBAL_SWEEP || recipe->stage == MM_STAGE_SERIAL;
    bool any_direction = recipe->tile != MM_TILE_UNIT || (sweeps && input == MM_LHS);
    side->slab_k_major = side->k_major && any_direction && side->layout != MM_LAYOUT_PANELS;
    side->slab_k_major |= needs_k_major || side->layout == MM_LAYOUT_BRICKS;
    if (side->layout == MM_LAYOUT_WORDS)
        side->slab_k_major = input == MM_LHS;
    if (side->layout != MM_LAYOUT_PADDED)
        return;
    int bytes = mm_type_bytes(recipe->stage_type);
    if (sweeps)
        side->padding = side->slab_k_major ? 64 / bytes : 0;
    else
        side->padding = (int)mm_max(GPU_VECTOR_BYTES / bytes, recipe->mma ? 4 : 1);
}

/* The inputs have wide vectors or narrow ones together, which keeps the programs few. */
void mm_args_make_inputs(mm_blueprint *blueprint, const mm_device *device)
{
    mm_recipe *recipe = &blueprint->recipe;
    mm_choices *choices = &blueprint->choices;
    int width = mm_vector_bytes(blueprint, device) / mm_type_bytes(recipe->stage_type);
    /* A sweep's blocks start anywhere, and only a CPU takes vectors from anywhere. */
    if (recipe->global == MM_GLOBAL_SWEEP && !recipe->on_cpu)
        width = 1;
    while (choices->width && width > choices->width)
        width /= 2;
    bool aligned = true, needs_k_major = mm_choices_need_k_major(choices, recipe->input_type);
    int named = (int)mm_max(choices->align - MM_YES, 0);
    choices->align -= named;
    bool may_copy = choices->align == MM_YES && blueprint->problem.k;
    for (int input = MM_LHS; input <= MM_RHS; input++) {
        mm_input_recipe *side = &recipe->inputs[input];
        make_direction(side, &blueprint->problem, input);
        /* No step copies half a byte; the loader transposes such an input. */
        bool by_bytes = mm_recipe_stored_type(recipe, input) != MM_E2M1;
        bool must_transpose = needs_k_major && !side->k_major && by_bytes;
        int alignment = mm_loaders[choices->loader[input]].shifts ? 1 : width;
        bool as_it_is =
            mm_input_has_vectors(&blueprint->problem, input, alignment) && !must_transpose;
        bool straddles =
            named >> input & 1 && as_it_is && !mm_input_has_whole_lines(&blueprint->problem, input);
        blueprint->aligns[input] = (!as_it_is || straddles) && by_bytes && may_copy;
        /* The choices keep only the names that had an effect. */
        choices->align += (straddles && blueprint->aligns[input]) << input;
        blueprint->aligns[input] |= mm_is_preread(blueprint, input) && blueprint->problem.k;
        side->dense |= blueprint->aligns[input];
        side->k_major |= blueprint->aligns[input] && must_transpose;
        aligned &= as_it_is || blueprint->aligns[input];
    }
    if ((!aligned || width == 1) && !needs_k_major && !recipe->on_cpu)
        share_narrow_program(recipe, &blueprint->problem);
    for (int input = MM_LHS; input <= MM_RHS; input++) {
        mm_input_recipe *side = &recipe->inputs[input];
        side->args =
            mm_loaders[choices->loader[input]].needs_map ? MM_ARGS_TENSOR_MAP : MM_ARGS_TENSOR;
        if (recipe->extras.code_types[input])
            side->args = MM_ARGS_WIDENED;
        side->loader = choices->loader[input];
        side->layout = choices->layout[input];
        side->width = aligned || (recipe->on_cpu && side->dense) ? width : 1;
        side->width = mm_quantized_width(blueprint, input, side->width);
        while (side->layout == MM_LAYOUT_PANELS && !side->k_major &&
               recipe->size[input] % side->width)
            side->width /= 2;
        make_slab(side, recipe, input, needs_k_major);
        while (mm_stack_is_short(recipe, input))
            side->width /= 2;
    }
}
