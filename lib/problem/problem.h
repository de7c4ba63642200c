/* The one form that every entry point reduces to: a product of views. */
#ifndef MM_PROBLEM_PROBLEM_H
#define MM_PROBLEM_PROBLEM_H

#include "lib/problem/fusion.h"
#include "lib/problem/view.h"

typedef enum {
    MM_ROLE_LHS,
    MM_ROLE_RHS,
    MM_ROLE_OUT,
    MM_ROLE_SOURCE,
    MM_ROLE_LHS_SCALES,
    MM_ROLE_RHS_SCALES,
    MM_ROLES
} mm_role;

/* An element of an output, or the extent of a part of one. */
typedef struct {
    int64_t member, row, col;
} mm_position;

/* What the caller allows for f32 inputs. The last is no caller's: it says that the inputs are the
 * f16 halves of lib/algorithm/split_f32.c. */
typedef enum {
    MM_PRECISION_FULL,
    MM_PRECISION_TF32,
    MM_PRECISION_SPLIT,
    MM_PRECISION_HALVES
} mm_precision;

/* Of a batch that each run gives as a list. Its problem has the largest sizes, and a batch of 1, or
 * of 0 for an empty list. */
typedef struct {
    bool is_listed;
    bool is_stand_in; /* for a listed one while choosing, so k does not bound a sum's length */
    int64_t leads[3]; /* of A, B and C as given, where the list has none; 0 is tight */
} mm_listing;

/* Where the Ozaki scheme is used. The problems that clmm makes for itself do without it. */
typedef enum { MM_OZAKI_OFF, MM_OZAKI_AUTO, MM_OZAKI_ALWAYS } mm_ozaki;

/* Lets earlier steps of a job decide which blocks of an output are computed. Each block of 256 by
 * 256 has a word in the workspace. Member i follows bit first_bit + i / sharers, in the words of
 * member i % members. Places count from a problem's origin. */
typedef struct {
    int64_t any;         /* the word that is the union of all */
    int64_t first;       /* the first block's */
    mm_position strides; /* between words */
    int members, sharers, first_bit;
    int bits;   /* that the members follow; 0 for no gate */
    int moduli; /* 1 or 2 to reduce each sum by its bit's real or complex modulus; otherwise 0 */
} mm_gate;

/* out[m x n] = alpha lhs[m x k] rhs[k x n] + beta out. A call with alpha = 0 has k = 0 here, and
 * one with k = 0 has alpha = 0. If out is a triangle, only that is computed.
 *
 * The problem of a routine other than GEMM has only scalars and operands, which have their own
 * extents. They come in the order of mm_operand, whatever the roles are called. */
typedef struct {
    int64_t m, n, k, batch;
    union {
        mm_view operands[MM_ROLES];
        struct {
            mm_view lhs, rhs, out;
            mm_view source; /* m x n: what beta multiplies in place of out */
            /* lhs's are m x blocks, and rhs's blocks x n. A block is scale_block values of k, or
             * all of them if that is 0. */
            mm_view scales[2];
        };
    };
    mm_value alpha, beta;
    mm_precision precision;
    /* The batch's axes, the fastest first, if they do not merge into one. Otherwise none. */
    int32_t batch_axes, batch_extents[MM_BATCH_AXES];
    bool out_is_d; /* the caller calls the output D, and only a source can be C */
    int64_t scale_block[2];
    mm_fusion fusion;
    mm_fusion_run fusion_run;
    mm_listing listing;
    mm_ozaki ozaki;
    bool cancels; /* as in an elimination, whose sums are far smaller than their terms */
    mm_gate gate;
    mm_position origin;                   /* of this part in the caller's whole output */
    const struct mm_algorithm *algorithm; /* that the caller forces, or NULL */
    const struct mm_routine *routine;     /* NULL for a product */
    bool transposes_a;                    /* of a routine: its A is seen transposed */
    unsigned uses, writes;                /* of a routine: a bit for each operand */
} mm_problem;

/* The role that each operand has in the transposed product. */
extern const mm_role mm_transposed_roles[MM_ROLES];

/* An operand with the extents that the problem's sizes give it. */
mm_view mm_operand_sized(const mm_problem *problem, mm_role role);

/* The transposed product of the exchanged inputs. */
mm_problem mm_transposed_problem(const mm_problem *problem);

/* The problem of one part of the output. */
mm_problem mm_problem_part(const mm_problem *problem, mm_position first, mm_position extent);

#endif
