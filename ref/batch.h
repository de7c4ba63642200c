/* The batch level gives output blocks to work-groups. */
#ifndef REF_BATCH_H
#define REF_BATCH_H

#include "ref/args.h"

bool mm_ref_batch_has_twin(const mm_recipe *recipe);

/* The block that `order` visits as number `index` of `rows` x `cols`. */
ref_place mm_ref_order_block(int order, int index, int rows, int cols);

/* Job number `turn` of a work-group, or false when that has no more. */
bool mm_ref_batch_next(ref_job *job, const ref_args *args, int64_t group, int turn);

#endif
