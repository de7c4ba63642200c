/* As align.cl, for an input that must run the other way: lhs runs down its columns. A work-group
 * turns one square in local memory, so that it both reads and writes neighbours. */

enum { SIDE = 64, PITCH = SIDE + 4, CYCLES = CEIL_DIV(SIDE * SIDE, WORK_ITEMS), GROUP = 16 };

STEP_KERNEL
{
    local input_t square[SIDE][PITCH];
    args_t args = ARGS_OF_STEP;
    uint group = get_group_id(0), strip = group / params.blocks_n, member = strip / params.blocks_m;
    long row = (long)(strip % params.blocks_m) * SIDE, col = (long)(group % params.blocks_n) * SIDE;
    uint rows = min(params.m - row, (long)SIDE), cols = min(params.n - col, (long)SIDE);
    global const input_t *from = args.lhs_data + lhs_offset(&args, member, row, col);
    global output_t *to = args.out_data + out_offset(&args, member, row, col);

    /* Reads go in groups, all in flight together. Past an edge they repeat it. */
    ROLLED
    for (uint first = 0; first < CYCLES && cols > 0; first += GROUP) {
        input_t held[GROUP];
        UNROLL
        for (uint cycle = 0; cycle < GROUP; cycle++) {
            uint nth = (first + cycle) * WORK_ITEMS + get_local_id(0);
            uint i = min(nth % SIDE, rows - 1), j = min(nth / SIDE, cols - 1);
            held[cycle] = from[i * lhs_stride(&args, AXIS_ROW) + j * lhs_stride(&args, AXIS_COL)];
        }
        UNROLL
        for (uint cycle = 0; cycle < GROUP; cycle++) {
            uint nth = (first + cycle) * WORK_ITEMS + get_local_id(0);
            if (nth < SIDE * SIDE)
                square[nth % SIDE][nth / SIDE] = held[cycle];
        }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
#pragma unroll 16
    for (uint cycle = 0; cycle < CYCLES; cycle++) {
        uint nth = cycle * WORK_ITEMS + get_local_id(0), i = nth / SIDE, j = nth % SIDE;
        if (i < rows && j < cols)
            to[i * out_stride(&args, AXIS_ROW) + j] = square[i][j];
    }
}
