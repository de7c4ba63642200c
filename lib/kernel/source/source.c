#include "lib/kernel/source/source.h"

#include "lib/base/arithmetic.h"
#include "lib/kernel/features/quantized.h"
#include "lib/kernel/kernels.h"
#include "lib/kernel/levels/fragments.h"
#include "lib/kernel/mma.h"
#include "lib/kernel/source/fused.h"
#include "lib/kernel/source/instruction.h"
#include "lib/kernel/source/ozaki.h"
#include "lib/kernel/source/prelude.h"
#include "lib/kernel/source/quantized.h"
#include "lib/kernel/variants.h"

typedef struct {
    const char *lower, *upper;
} prefix;

static const prefix input_prefixes[] = {{"lhs", "LHS"}, {"rhs", "RHS"}};

static void add_variant(mm_text *text, const mm_variant *variant)
{
    for (int i = 0; i < MM_COUNT(variant->files) && variant->files[i]; i++)
        mm_text_add_file(text, variant->files[i]);
}

static void begin_operand(mm_text *text, prefix name)
{
    mm_text_add(text, "\n#undef op\n#undef OP\n");
    mm_text_add(text, "#define op(name) %s_##name\n#define OP(NAME) %s_##NAME\n", name.lower,
                name.upper);
}

static void add_input(mm_text *text, const mm_recipe *recipe, int input)
{
    const mm_input_recipe *side = &recipe->inputs[input];
    begin_operand(text, input_prefixes[input]);
    mm_text_add_file(text, "args/shape.cl");
    mm_text_add_file(text, "args/strided.cl");
    if (recipe->extras.user.reads[input] == MM_READS_NO_MEMORY)
        mm_text_add_file(text, "args/computed.cl");
    else
        add_variant(text, &mm_args[side->args]);
    mm_quantized_add_input(text, recipe, input);
    mm_fused_add_input(text, input_prefixes[input].upper, recipe, input);
    add_variant(text, &mm_layouts[side->layout]);
    mm_text_add_file(text, "loader/loader.cl");
    add_variant(text, &mm_loaders[side->loader]);
    if (recipe->promotion)
        mm_text_add_file(text, recipe->extras.block_scaled[input] ? "stage/scales/blocks.cl"
                                                                  : "stage/scales/none.cl");
    if (mm_globals[recipe->global].producers)
        mm_text_add_file(text, mm_loaders[side->loader].producer_file);
}

static void add_instruction(mm_text *text, const mm_recipe *recipe)
{
    const mm_instruction *instruction = &mm_instructions[recipe->mma];
    mm_definition definition = {.prefix = "mma",
                                .macro_prefix = "MMA",
                                .instruction = instruction,
                                .emulated = recipe->emulated};
    mm_text_add_definition(text, &definition);
    mm_text_add_file(text, "tile/load/load.cl");
    add_variant(text, &mm_fragment_loads[mm_fragments_load(recipe)]);
    if (mm_recipe_packs_codes(recipe, MM_LHS))
        mm_text_add_file(text, "tile/load/codes.cl");
}

static const char *arithmetic_file(mm_type sums)
{
    if (mm_type_is_integer(sums))
        return "base/integer.cl";
    return mm_type_is_complex(sums) ? "base/complex.cl" : "base/real.cl";
}

static void add_base(mm_text *text, const mm_recipe *recipe)
{
    mm_prelude_add(text, recipe);
    mm_text_append(text, "typedef long index_t;\n");
    mm_text_add_file(text, "mma/base.cl");
    mm_text_add_file(text, "mma/formats.cl");
    mm_text_add_file(text, "base/macros.cl");
    mm_text_add_file(text, arithmetic_file(recipe->acc_type));
    mm_text_add_file(text, "base/narrow.cl");
    mm_text_add_file(text, "base/params.cl");
    if (mm_recipe_has_extras(recipe))
        mm_text_add_file(text, "base/extras.cl");
    mm_text_add_file(text, "base/types.cl");
    mm_text_add_file(text, "args/args.cl");
    mm_text_add_file(text,
                     recipe->extras.batch_axes ? "args/members/folded.cl" : "args/members/even.cl");
    mm_text_add_file(text, recipe->extras.gated ? "args/gate/words.cl" : "args/gate/none.cl");
    mm_text_add_file(text, "step/step.cl");
    if (recipe->extras.user.text)
        mm_text_add_file(text, "args/user/call.cl");
}

static void add_output(mm_text *text, const mm_recipe *recipe)
{
    if (recipe->copy == MM_COPY_CP_ASYNC && recipe->run == 2 &&
        mm_type_bytes(recipe->output_type) == 2)
        mm_text_add_file(text, "base/pair_nvidia.cl");
    if (recipe->extras.source_type) {
        begin_operand(text, (prefix){"source", "SOURCE"});
        mm_text_add_file(text, "args/run.cl");
    }
    begin_operand(text, (prefix){"out", "OUT"});
    mm_text_add_file(text, "args/shape.cl");
    mm_text_add_file(text, "args/run.cl");
    mm_text_add_file(text, "args/output.cl");
    mm_text_add_file(text, recipe->extras.source_type ? "args/source/tensor.cl"
                                                      : "args/source/output.cl");
    mm_quantized_add_output(text, recipe);
    if (recipe->extras.reduces)
        mm_ozaki_add_moduli(text);
    mm_text_add_file(text, recipe->extras.reduces       ? "args/out/residues.cl"
                           : recipe->extras.user.writes ? "args/out/user.cl"
                                                        : "args/out/unfused.cl");
}

/* A file calls only those before it. */
static void add_product(mm_text *text, const mm_recipe *recipe)
{
    if (mm_recipe_needs_sm90a(recipe) || mm_writers[recipe->writer].stages_rows)
        mm_text_add_file(text, "base/warp.cl");
    if (mm_recipe_needs_sm90a(recipe)) {
        mm_text_add_file(text, "base/sm90a.cl");
        mm_text_add_file(text, "global/signal.cl");
        mm_text_add_file(text, "args/map.cl");
    }
    mm_text_add_file(text, "layout/layout.cl");
    add_variant(text, &mm_copies[recipe->copy]);
    if (mm_tiles[recipe->tile].dots) {
        mm_text_add_file(text, "dot/dot.cl");
        mm_text_add_file(text,
                         recipe->emulated ? "dot/emulated.cl" : mm_tiles[recipe->tile].dot_file);
    }
    mm_quantized_add_shared(text, recipe);
    add_input(text, recipe, MM_LHS);
    add_input(text, recipe, MM_RHS);
    add_output(text, recipe);

    mm_text_add_file(text, "batch/batch.cl");
    add_variant(text, &mm_orders[recipe->order]);
    add_variant(text, &mm_batches[recipe->batch]);

    if (recipe->mma)
        add_instruction(text, recipe);
    add_variant(text, &mm_tiles[recipe->tile]);
    mm_text_add_file(text, "tile/tile.cl");

    mm_text_add_file(text, "stage/partition.cl");
    bool joins = mm_batches[recipe->batch].joins;
    if (joins)
        mm_text_add_file(text, recipe->has_ptx ? "stage/join/arrive_nvidia.cl"
                                               : "stage/join/arrive_cpu.cl");
    mm_text_add_file(text, joins ? "stage/join/workspace.cl" : "stage/join/none.cl");
    add_variant(text, &mm_writers[recipe->writer]);
    mm_text_add_file(text, "stage/stage.cl");
    add_variant(text, &mm_stages[recipe->stage]);

    if (recipe->extras.user.writes && mm_globals[recipe->global].producers)
        mm_text_add_file(text, "args/user/prefetch_nvidia.cl");
    mm_text_add_file(text, "global/global.cl");
    add_variant(text, &mm_globals[recipe->global]);
}

static void add_other_step(mm_text *text, const mm_recipe *recipe)
{
    begin_operand(text, input_prefixes[MM_LHS]);
    mm_text_add_file(text, "args/shape.cl");
    if (recipe->step == MM_STEP_ALIGN || recipe->step == MM_STEP_TRANSPOSE)
        mm_fused_add_copy(text, recipe);
    add_output(text, recipe);
}

char *mm_source(const mm_recipe *recipe)
{
    const mm_kernel *row = &mm_kernels[recipe->step];
    mm_text text = {0};
    if (row->own_buffers) {
        mm_text_add(&text, "#define WORK_ITEMS %d\ntypedef long index_t;\n",
                    mm_recipe_work_items(recipe));
        if (row->add_prelude)
            row->add_prelude(&text, recipe);
    } else {
        add_base(&text, recipe);
        (recipe->step == MM_STEP_PRODUCT ? add_product : add_other_step)(&text, recipe);
    }
    for (int i = 0; i < MM_COUNT(row->files) && row->files[i]; i++)
        mm_text_add_file(&text, row->files[i]);
    char *ours = mm_text_take(&text);
    return recipe->extras.user.text ? mm_fused_source(recipe, ours) : ours;
}
