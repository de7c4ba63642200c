/* The tile level. One call does the work of all the owner's lanes. */
#ifndef REF_TILE_H
#define REF_TILE_H

#include "ref/layout.h"
#include "ref/mma.h"

/* Lane 0's values, then lane 1's, and so on. A lane's sums are its runs in order. */
typedef struct {
    double *re, *im;
} ref_fragment;

typedef struct ref_tile ref_tile;

typedef struct {
    void (*load)(const ref_tile *, ref_fragment, const ref_slab *, int input, int row, int k);
    /* sums += sign lhs rhs, on reals */
    void (*multiply)(const ref_tile *, double *sums, const double *lhs, const double *rhs,
                     double sign);
    ref_place (*position)(const ref_tile *, int lane, int nth);
} ref_tile_variant;

extern const ref_tile_variant mm_ref_tile_unit, mm_ref_tile_accelerated, mm_ref_tile_warp_group;

struct ref_tile {
    ref_context *context;
    const mm_recipe *recipe;
    const ref_tile_variant *variant;
    int lanes, runs; /* runs of each lane */
    bool is_complex, single;
    int k_spread, k_bundle;
    ref_mma mma;
};

/* Sums in memory. */
typedef struct {
    mm_value *corner;
    int row_stride, col_stride;
} ref_strided_tile;

bool mm_ref_tile_has_twin(const mm_recipe *recipe);
void mm_ref_tile_open(ref_tile *tile, ref_context *context, const mm_recipe *recipe);

ref_fragment mm_ref_tile_allocate_lhs(const ref_tile *tile);
ref_fragment mm_ref_tile_allocate_rhs(const ref_tile *tile);
ref_fragment mm_ref_tile_allocate_acc(const ref_tile *tile);

void mm_ref_tile_load_lhs(const ref_tile *tile, ref_fragment lhs, const ref_slab *slab, int row,
                          int k);
void mm_ref_tile_load_rhs(const ref_tile *tile, ref_fragment rhs, const ref_slab *slab, int row,
                          int k);
void mm_ref_tile_fill_acc(const ref_tile *tile, ref_fragment acc, mm_value value);
void mm_ref_tile_load_acc(const ref_tile *tile, ref_fragment acc, ref_strided_tile from);
void mm_ref_tile_execute(const ref_tile *tile, ref_fragment acc, ref_fragment lhs,
                         ref_fragment rhs);
void mm_ref_tile_write(const ref_tile *tile, ref_strided_tile to, ref_fragment acc);

/* Where a lane's nth run starts, and sum `i` of that run. */
ref_place mm_ref_tile_position(const ref_tile *tile, int lane, int nth);
mm_value mm_ref_tile_get(const ref_tile *tile, ref_fragment acc, int lane, int nth, int i);

/* For the variants: value `index` of an input's fragment becomes the slab's (row, k). */
static inline void ref_fragment_take(const ref_tile *tile, ref_fragment fragment, int index,
                                     const ref_slab *slab, int input, ref_place at)
{
    mm_value value = ref_slab_at(slab, at.row, at.col);
    fragment.re[index] = value.re;
    fragment.im[index] = tile->recipe->inputs[input].conjugate ? -value.im : value.im;
}

/* The slab's row and k of a lane's nth value, when the accelerated tile is loaded at `k`. */
ref_place mm_ref_fragment_place(const ref_tile *tile, int input, int k, int lane, int nth);

#endif
