/* The args level: the only code that knows what an operand is. It moves single elements. */
#ifndef REF_ARGS_H
#define REF_ARGS_H

#include "ref/base.h"

typedef struct {
    ref_context *context;
    mm_step step;
    const void *input_data[2];
    void *out_data;
    int32_t *writes;          /* of each element of each split of out so far */
    const ref_extras *extras; /* NULL will do for a recipe without them */
} ref_args;

/* After MM_LHS and MM_RHS. rhs is seen as n x k. */
enum { REF_OUT = 2 };
enum { REF_AXIS_BATCH, REF_AXIS_ROW, REF_AXIS_COL, REF_AXES };

/* The arrays are as for mm_ref_step. */
void mm_ref_args_open(ref_args *args, ref_context *context, const mm_step *step, const void *lhs,
                      const void *rhs, void *out);

int64_t mm_ref_shape(const ref_args *args, int operand, int axis);
int64_t mm_ref_stride(const ref_args *args, int operand, int axis);
int64_t mm_ref_length(const ref_args *args, int operand);
int64_t mm_ref_buffer_length(const ref_args *args, int operand);
/* `fold` is an operand, or another of the FOLD_ names. */
int64_t mm_ref_member_place(const ref_args *args, int fold, int64_t member);
int64_t mm_ref_offset(const ref_args *args, int operand, int64_t member, int64_t row, int64_t col);

/* The index of an element of any operand, or -1 after a breach. */
int64_t mm_ref_index(const ref_args *args, int operand, int split, int64_t member, int64_t row,
                     int64_t col);

/* The index of (row, k) in an input's buffer. */
int64_t mm_ref_window(const ref_args *args, int input, const ref_job *job, int row, int64_t k);

/* Decoded to the stage's type, and zero outside the job. */
mm_value mm_ref_read(const ref_args *args, int input, const ref_job *job, int row, int64_t k);

/* These ignore what is outside the job. The source is what beta multiplies. */
mm_value mm_ref_source_read(const ref_args *args, const ref_job *job, int row, int col);
mm_value mm_ref_out_read(const ref_args *args, const ref_job *job, int row, int col);
void mm_ref_out_write(const ref_args *args, const ref_job *job, int row, int col, mm_value value);

/* A breach unless every element of a split's output has been written exactly `times`. */
void mm_ref_out_audit(const ref_args *args, int split, int64_t times);

#endif
