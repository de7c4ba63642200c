#include "ref/writer.h"

/* A real factor must not turn one infinite component into two NaNs. */
static mm_value times(bool single, mm_value value, mm_value factor)
{
    mm_value product = {value.re * factor.re, value.im * factor.re};
    if (factor.im != 0) {
        product.re -= value.im * factor.im;
        product.im += value.re * factor.im;
    }
    return (mm_value){ref_round(single, product.re), ref_round(single, product.im)};
}

void ref_writer_store_sum(const ref_args *args, const ref_job *job, ref_place at, mm_value sum,
                          mm_value beta)
{
    bool single = ref_sums_are_single(&args->step.recipe);
    mm_value result = times(single, sum, args->step.alpha);
    if (beta.re != 0 || beta.im != 0) {
        mm_value old = times(single, ref_out_read(args, job, at.row, at.col), beta);
        result.re = ref_round(single, result.re + old.re);
        result.im = ref_round(single, result.im + old.im);
    }
    ref_out_write(args, job, at.row, at.col, result);
}

void ref_writer_store(const ref_args *args, const ref_job *job, const ref_partition *partition,
                      ref_place corner, mm_value beta)
{
    const ref_tile *tile = partition->tile;
    for (int nth = 0; nth < ref_partition_runs(partition); nth++) {
        ref_place distance = ref_partition_distance(partition, nth);
        for (int lane = 0; lane < tile->lanes; lane++) {
            ref_place first = ref_tile_position(tile, lane, 0);
            ref_place at = {corner.row + first.row + distance.row,
                            corner.col + first.col + distance.col};
            for (int i = 0; i < tile->recipe->run; i++, at.col++)
                ref_writer_store_sum(args, job, at, ref_partition_get(partition, lane, nth, i),
                                     beta);
        }
    }
}
