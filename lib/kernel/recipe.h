/* A recipe is all that is fixed when a program is built: types, variants and block sizes. */
#ifndef MM_KERNEL_RECIPE_H
#define MM_KERNEL_RECIPE_H

#include "lib/base/type.h"
#include "lib/problem/fusion.h"

/* Each level's variants, in the order of its table. Zero is no variant. */
enum { MM_ARGS_TENSOR = 1, MM_ARGS_TENSOR_MAP, MM_ARGS_WIDENED, MM_ARGS_END };
enum {
    MM_BATCH_ONE_TO_ONE = 1,
    MM_BATCH_ONE_TO_MANY,
    MM_BATCH_CYCLIC,
    MM_BATCH_JOINED,
    MM_BATCH_BUNDLES,
    MM_BATCH_LISTED, /* follows from the problem, and is no choice */
    MM_BATCH_END
};
enum { MM_ORDER_NATURAL = 1, MM_ORDER_TRANSPOSED, MM_ORDER_SWIZZLED, MM_ORDER_END };
enum {
    MM_GLOBAL_SIMPLE = 1,
    MM_GLOBAL_DOUBLE,
    MM_GLOBAL_RING,
    MM_GLOBAL_SWEEP,
    MM_GLOBAL_PRODUCER,
    MM_GLOBAL_PREFETCHED,
    MM_GLOBAL_SMALL,
    MM_GLOBAL_BLOCK_READS,
    MM_GLOBAL_END
};
enum {
    MM_LOADER_REGISTERS = 1,
    MM_LOADER_ASYNC,
    MM_LOADER_PACK,
    MM_LOADER_TENSOR_MAP,
    MM_LOADER_EXACT,
    MM_LOADER_LINES,
    MM_LOADER_INTERLEAVE,
    MM_LOADER_SHIFTED,
    MM_LOADER_END
};
enum { MM_COPY_PLAIN = 1, MM_COPY_CP_ASYNC, MM_COPY_END };
enum {
    MM_LAYOUT_PADDED = 1,
    MM_LAYOUT_SWIZZLED,
    MM_LAYOUT_PANELS,
    MM_LAYOUT_BRICKS,
    MM_LAYOUT_WORDS,
    MM_LAYOUT_END
};
enum {
    MM_STAGE_REGISTERS = 1,
    MM_STAGE_OUTPUT,
    MM_STAGE_LOCAL,
    MM_STAGE_BACKGROUND,
    MM_STAGE_PROMOTED,
    MM_STAGE_TEAMS,
    MM_STAGE_SCALED,
    MM_STAGE_SERIAL,
    MM_STAGE_END
};
enum {
    MM_WRITER_DIRECT = 1,
    MM_WRITER_BULK,
    MM_WRITER_BY_TILE,
    MM_WRITER_STAGED,
    MM_WRITER_ROWS,
    MM_WRITER_END
};
enum {
    MM_TILE_UNIT = 1,
    MM_TILE_ACCELERATED,
    MM_TILE_WARP_GROUP,
    MM_TILE_MADD,
    MM_TILE_VNNI,
    MM_TILE_END
};
enum {
    MM_MMA_NONE,
#define INSTRUCTION(id, ...) MM_MMA_##id,
#include "lib/kernel/mma.def"
#undef INSTRUCTION
    MM_MMA_END
};

/* Which kernel. All but the product use only the types and on_cpu. */
enum {
    MM_STEP_PRODUCT,
    MM_STEP_ALIGN,
    MM_STEP_FINISH,
    MM_STEP_TRANSPOSE,
    MM_STEP_SPLIT_F32,
    MM_STEP_LIST,
    MM_STEP_SHIFT,
    MM_STEP_OZAKI_SURVEY,
    MM_STEP_OZAKI_CERTIFY,
    MM_STEP_OZAKI_SETTLE,
    MM_STEP_OZAKI_CONVERT,
    MM_STEP_OZAKI_REBUILD,
    MM_STEP_COMBINE,
    MM_STEP_ADJOIN,
    MM_STEP_NORM,
    MM_STEP_INSPECT,
    MM_STEP_SOLVE,
    MM_STEP_SOLVE_SERIAL,
    MM_STEP_CHOLESKY,
    MM_STEP_CHOLESKY_SERIAL,
    MM_STEP_LU,
    MM_STEP_LU_SHARED,
    MM_STEP_SWAP,
    MM_STEP_SWAP_SERIAL,
    MM_STEP_END
};

/* Pairs are indexed by input. lhs's rows are the output's rows, and rhs's are its columns. */
enum { MM_LHS, MM_RHS };

typedef struct {
    int args, loader, layout;
    int k_major; /* the tensor runs along k, not along its rows */
    int dense;   /* and has stride 1 there */
    int width;   /* elements in a vector */
    int conjugate;
    int slab_k_major; /* the slab runs along k */
    int padding;      /* elements after each line of a padded slab */
} mm_input_recipe;

/* What a plain product does not have. With any of it, the kernel takes cl/base/extras.cl. */
typedef struct {
    int batch_axes; /* that do not merge */
    int source_type, source_vectors;
    int scale_types[2];
    int block_scaled[2]; /* the scales change along k */
    int code_types[2];   /* of an input that is stored narrower than input_type */
    int widener;
    mm_fusion user;
    int listed_out_along_rows;
    int gated, reduces; /* see mm_gate */
} mm_extras_recipe;

/* What global=small fixes; otherwise all 0. */
typedef struct {
    int rows[2], k;
    int shared[2];             /* one matrix serves the whole batch */
    int packed[2], out_packed; /* the matrices follow one another with no gap */
} mm_small_recipe;

/* Every member is an int, so that recipes have no padding and compare and hash as bytes. */
typedef struct {
    int step;
    int input_type, stage_type, acc_type, output_type; /* mm_type */
    int batch, order, global, copy, stage, writer, tile;
    int mma, emulated; /* for the accelerated tile; a dot tile may be emulated too */
    int size[2];       /* a tile's rows and columns */
    int tile_k;
    int run;           /* adjacent sums in a row that one work-item holds */
    int tiles[2];      /* in a partition */
    int partitions[2]; /* in a stage */
    int strips;        /* stages in a block whose sums wait in local memory; otherwise 0 */
    int depth;         /* values of k in a slab */
    int promotion;     /* values of k in a part, for a stage that takes k in parts; otherwise 0 */
    int splits_f32;    /* a part is high halves and then low ones */
    int slabs;
    int residents; /* work-groups that are to share a compute unit */
    int teams; /* in a work-group, each with a job of its own; 0 unless global=small or producer */
    int chunk; /* columns that writer=bulk or rows stages at a time; otherwise 0 */
    int sub_group;       /* the size that the kernel must ask for, or 0 */
    int large_registers; /* Intel's 256 for each sub-group, in place of 128 */
    int on_cpu;          /* so vectors in global memory need be aligned only to a real */
    int has_ptx;   /* for joins and the Ozaki scheme's steps: the device is NVIDIA's, from sm_70 */
    int has_redux; /* for an LU's panel: it is also from sm_80 */
    int grid;      /* on a CPU, the class of its launches' widths: see mm_kernel_grid */
    int triangle;  /* only a triangle of the output is computed */
    mm_input_recipe inputs[2];
    mm_extras_recipe extras;
    mm_small_recipe small;
} mm_recipe;

/* The most work-items in a CPU's launch whose recipe has `grid` 0. */
enum { MM_NARROW_GRID = 65534 };

/* Work-items of the producer role, and of the steps other than the product. */
enum { MM_PRODUCERS = 128, MM_STEP_ITEMS = 128 };

/* Local memory for a producer's signals and drafts, and workspace for a work-group's tensor maps.
 */
enum { MM_CONTROL_BYTES = 512, MM_MAPS_BYTES = 512 };

#endif
