/* Where an operand's matrix is for a member of the batch, in batch strides from its first: its
 * place. `fold` is one of the FOLD_ names. In this variant every operand's members lie evenly. */

#define MEMBER_PLACE(args, fold, member) (member)
#define MEMBER_PLACES(args, fold) ((args)->params.batch)
