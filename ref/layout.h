/* The layout level, and one input's slab, which knows which of its slots are filled. */
#ifndef REF_LAYOUT_H
#define REF_LAYOUT_H

#include "ref/base.h"

typedef struct {
    ref_context *context;
    int rows, depth, length;
    int *slots; /* mm_ref_slot of each row and k */
    mm_value *values;
    bool *filled;
} ref_slab;

bool mm_ref_layout_has_twin(const mm_recipe *recipe);

int mm_ref_slot(const mm_recipe *recipe, int input, int row, int k);

/* It is a breach if the layout leaves the slab. */
void mm_ref_slab_open(ref_slab *slab, ref_context *context, const mm_recipe *recipe, int input);
void mm_ref_slab_empty(ref_slab *slab);

/* It is a breach to fill a slot that is not empty, or to read one that is. */
void mm_ref_slab_put(ref_slab *slab, int row, int k, mm_value value);

static inline mm_value ref_slab_at(const ref_slab *slab, int row, int k)
{
    if (row >= slab->rows || k >= slab->depth) {
        mm_ref_fail(slab->context, REF_OUTSIDE_SLAB);
        return (mm_value){0, 0};
    }
    int slot = slab->slots[k * slab->rows + row];
    if (!slab->filled[slot])
        mm_ref_fail(slab->context, REF_SLOT_EMPTY);
    return slab->values[slot];
}

#endif
