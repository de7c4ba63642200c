/* The choices that make a blueprint, and their form as text. */
#ifndef MM_KERNEL_CHOICES_H
#define MM_KERNEL_CHOICES_H

#include "lib/kernel/figures.h"
#include "lib/kernel/mma.h"

#include <stddef.h>

enum { MM_NO = 1, MM_YES };

/* How f32 inputs are multiplied. It stays open for a problem that permits no choice. */
enum { MM_AS_FULL = 1, MM_AS_TF32, MM_AS_SPLIT };

/* The inputs whose read functions are applied once, by a copy to the workspace, and not by the
 * loader. Less MM_PREREAD_NONE, it has bit 0 for the caller's A and bit 1 for B. */
enum { MM_PREREAD_NONE = 1, MM_PREREAD_A, MM_PREREAD_B, MM_PREREAD_BOTH };

/* Values of `align` beyond MM_NO and MM_YES. They also copy these inputs, as the kernel sees them
 * after any swap, if their lines straddle cache lines. Less MM_YES, they have a bit for each. */
enum { MM_ALIGN_LHS = MM_YES + 1, MM_ALIGN_RHS, MM_ALIGN_BOTH };

/* Zero leaves a choice open. Every member is an int. */
typedef struct {
    int precision;
    int tile, mma, emulate, global, stage, copy, writer, batch, order;
    int loader[2], layout[2];
    int size[2], tiles[2], partitions[2], depth, slabs;
    int residents; /* the occupancy: work-groups on one compute unit */
    int chunk, teams;
    int splits;   /* split-K: each split has its own sums, which a finishing step adds, or
                     batch=joined */
    int stream_k; /* with batch=joined: the work-groups share the last round's blocks evenly */
    int align;    /* copy an input that is not aligned to the workspace first */
    int preread;  /* stays open for a problem without read functions */
    int spans[2]; /* work-groups along each axis of a matrix, for one_to_many */
    int width;    /* the most elements in an input's vector */
    int swap;     /* compute the transposed product, with the inputs exchanged */
    int block[2]; /* of a job, where that is not a stage's size */
} mm_choices;

static inline void mm_default_to(int *choice, int64_t value)
{
    if (!*choice)
        *choice = (int)value;
}

/* One word of the text: `name=value`, or a pair as in `tiles=4x8` and `layout=padded/panels`. */
typedef struct {
    const char *name;
    size_t offset;
    int count;
    /* The name of value 1, 2 and so on, and then NULL. NULL itself for a number. */
    const char *(*value_name)(int value);
    int most; /* of a number */
} mm_key;

/* Ends with a NULL name. */
extern const mm_key mm_keys[];

static inline int *mm_key_values(const mm_choices *choices, const mm_key *key)
{
    return (int *)((const char *)choices + key->offset);
}

/* Reads text such as "tile=unit global=simple". NULL and "" force nothing. A remark runs from #
 * to the next key=value, so that choices can be appended to a plan's description. On a mistake it
 * returns false and says in `why` what is wrong. */
bool mm_choices_parse(mm_choices *choices, const char *text, char why[MM_TEXT_SIZE]);

/* Whether they force nothing, which is true of NULL. */
bool mm_choices_are_open(const mm_choices *choices);

/* The row of their tile's instruction, which is all zeros for a tile that takes none. */
const mm_instruction *mm_choices_instruction(const mm_choices *choices);

/* Whether their tile reads whole blocks of a slab, as NVIDIA's ldmatrix and wgmma do. */
bool mm_choices_load_matrices(const mm_choices *choices);

/* Whether their tile reads this type only from slabs that run along k. */
bool mm_choices_need_k_major(const mm_choices *choices, mm_type type);

/* Writes all that is not open. */
void mm_choices_print(char text[MM_TEXT_SIZE], const mm_choices *choices);

/* Replaces those of `choices` that `forced` does not leave open, and returns how many named
 * variants that changed. */
int mm_choices_force(mm_choices *choices, const mm_choices *forced);

#endif
