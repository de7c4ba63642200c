/* The parts of a product's source that concern codes and scales. */
#ifndef MM_PROGRAM_QUANTIZED_H
#define MM_PROGRAM_QUANTIZED_H

#include "lib/blueprint/recipe.h"
#include "lib/program/text.h"

/* For the prelude. `prefix` is LHS or RHS. */
void mm_quantized_add_figures(mm_text *text, const char *prefix, const mm_recipe *recipe,
                              int input);

/* What both inputs share, before either. */
void mm_quantized_add_shared(mm_text *text, const mm_recipe *recipe);

/* What follows an input's args variant. */
void mm_quantized_add_input(mm_text *text, const mm_recipe *recipe, int input);

/* The file that defines out_scaled. */
const char *mm_quantized_output_file(const mm_recipe *recipe);

#endif
