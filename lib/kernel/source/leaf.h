/* The text before a kernel of cl/routine. */
#ifndef MM_KERNEL_SOURCE_LEAF_H
#define MM_KERNEL_SOURCE_LEAF_H

#include "lib/kernel/recipe.h"
#include "lib/kernel/source/text.h"

/* The recipe's depth is the leaf's order, and its run the reals in a pack. */
void mm_leaf_add_prelude(mm_text *text, const mm_recipe *recipe);

/* The same, and then what both of the LU's panel kernels use. */
void mm_panel_add_prelude(mm_text *text, const mm_recipe *recipe);

#endif
