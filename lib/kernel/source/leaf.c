#include "lib/kernel/source/leaf.h"

#include "lib/kernel/figures.h"

void mm_leaf_add_prelude(mm_text *text, const mm_recipe *recipe)
{
    bool is_wide = mm_type_real(recipe->input_type) == MM_F64;
    mm_text_add(text, "#define REAL %s\n", is_wide ? "double" : "float");
    mm_text_define(text, NULL, "WIDE", is_wide);
    mm_text_define(text, NULL, "ON_CPU", recipe->on_cpu);
    mm_text_define(text, NULL, "HAS_PTX", recipe->has_ptx);
    mm_text_define(text, NULL, "HAS_REDUX", recipe->has_redux);
    if (mm_recipe_most_registers(recipe))
        mm_text_define(text, NULL, "MOST_REGISTERS", mm_recipe_most_registers(recipe));
    mm_text_define(text, NULL, "ORDER", recipe->depth);
    mm_text_define(text, NULL, "PACK_REALS", recipe->run);
    mm_text_add_file(text, "mma/base.cl");
    mm_text_add_file(text, "base/macros.cl");
    mm_text_add_file(text,
                     mm_type_is_complex(recipe->input_type) ? "base/complex.cl" : "base/real.cl");
    mm_text_add_file(text, "base/params.cl");
    mm_text_add_file(text, "routine/arguments.cl");
    mm_text_add_file(text, "routine/base.cl");
}

void mm_panel_add_prelude(mm_text *text, const mm_recipe *recipe)
{
    bool has_warps = recipe->has_ptx && mm_recipe_work_items(recipe) > 1;
    mm_leaf_add_prelude(text, recipe);
    mm_text_add_file(text, "base/counter.cl");
    mm_text_add_file(text, "routine/candidate.cl");
    mm_text_add_file(text, has_warps ? "routine/best_nvidia.cl" : "routine/best.cl");
    mm_text_add_file(text, "routine/panel.cl");
}
