/* The variant tables: one per level, indexed by the enums of recipe.h. Code outside the tables asks
 * a row for a trait or calls its hook. It names a variant only to choose one, or to apply a
 * measured figure of that variant. */
#ifndef MM_KERNEL_VARIANTS_H
#define MM_KERNEL_VARIANTS_H

#include "lib/device/device.h"
#include "lib/kernel/recipe.h"
#include "lib/kernel/source/text.h"

/* Room for a refusal or a description. */
#define MM_TEXT_SIZE 512

/* What a variant is asked to be part of. */
typedef struct {
    const mm_recipe *recipe;
    const mm_device *device;
    int input; /* for the levels that each input has for itself */
    char *why; /* MM_TEXT_SIZE bytes for the reason of a refusal, or NULL */
} mm_setup;

struct mm_blueprint;

typedef struct {
    const char *name;
    const char *files[3]; /* below cl/ */
    /* Derives the figures that only this variant has; NULL if there are none. A tile's is called
     * once the types are known, and those of the global level, the stage and the writer, in that
     * order, once the inputs are. */
    void (*complete)(struct mm_blueprint *blueprint, const mm_device *device);
    bool (*accepts)(const mm_setup *setup); /* NULL accepts all */
    int widths; /* the vector widths that it accepts, as a sum of powers of two; 0 accepts all */
    /* Adds the macros that only its files read to the prelude; NULL for none. */
    void (*define)(mm_text *text, const mm_recipe *recipe);
    void (*define_input)(mm_text *text, const mm_recipe *recipe,
                         int input); /* for layouts and loaders */
    /* The local memory that it needs beside the slabs; NULL for none. */
    int64_t (*arena_bytes)(const mm_recipe *recipe);

    /* For global variants and stages: one work-item does all, in whole CPU vector registers. */
    bool is_serial;
    /* For tiles, stages and writers: the hardware goes on after the call returns (wgmma, TMA). */
    bool is_async;
    /* For batch variants and writers: they can keep to a triangle of the output. */
    bool takes_triangle;

    /* For writers: each warp passes its rows through local memory, and stores 16-byte vectors. */
    bool stages_rows;

    /* For batch variants: */
    bool is_persistent; /* as many work-groups as the device runs at once take all the blocks */
    bool needs_extras;
    bool joins; /* work-groups may share a block, and add up its parts in the same launch */

    /* For global variants: */
    int least_slabs, usual_slabs, most_slabs;
    int slab_alignment; /* in bytes; 0 for the usual 128 */
    int producers;      /* work-items that only load, under warp specialization */
    bool needs_sm90a;
    bool sums_chains; /* see cl/global/global.cl */
    bool has_bundles; /* each team has a product and slabs of its own */
    /* For blocks that are not one stage in size, and so can start at any element. */
    bool (*choose_block)(struct mm_blueprint *blueprint, const mm_device *device, char *why);

    /* For loaders: */
    bool shifts;               /* it takes vectors from dense lines that start anywhere */
    const char *producer_file; /* what global=producer needs beyond `files` */
    bool needs_map;            /* it loads by TMA, through a tensor map */
    bool converts;             /* values pass through registers, so it can widen or change them */

    /* For layouts: the elements of a slab, if not its lines and their padding. */
    int (*slab_length)(const mm_recipe *recipe, int input);

    /* For stages: */
    bool sums_in_output; /* between slabs */

    /* For tiles: */
    bool needs_accelerator; /* it runs on matrix units (tensor cores) */
    int scaling_stage;      /* that applies scales of blocks; 0 if the loader does */
    int lanes;              /* that own a partition; 0 for a tile that takes any of mma.def */
    /* For a CPU's dot tiles: */
    mm_dots dots;         /* that the device must have */
    int word_depth;       /* values of k in 32 bits of a slab */
    const char *dot_file; /* the instruction, which the loaders call too */
} mm_variant;

extern const mm_variant mm_args[MM_ARGS_END], mm_batches[MM_BATCH_END], mm_orders[MM_ORDER_END],
    mm_globals[MM_GLOBAL_END], mm_loaders[MM_LOADER_END], mm_copies[MM_COPY_END],
    mm_layouts[MM_LAYOUT_END], mm_stages[MM_STAGE_END], mm_writers[MM_WRITER_END],
    mm_tiles[MM_TILE_END];

/* The prefix of an input's macros. */
static inline const char *mm_input_prefix(int input)
{
    return input == MM_LHS ? "LHS" : "RHS";
}

/* Writes the reason, unless `why` is NULL, and returns false. */
bool mm_refuse(char *why, const char *format, ...) __attribute__((format(printf, 2, 3)));

#endif
