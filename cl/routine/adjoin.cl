/* Writes a, b and a again side by side to c. All three run the same way. */

enum { EDGE = COMBINE_EDGE, IN_FLIGHT = 4 };

ROUTINE_KERNEL
{
    bool runs_down = own.c.row_stride < own.c.col_stride;
    long down = CEIL_DIV(own.rows, EDGE), apart = own.cols * own.c.col_stride;
    EACH_TILE(tile, down * CEIL_DIV(own.cols, EDGE))
    {
        long2 corner = (long2)(tile % down, tile / down) * (long)EDGE;
        for (uint first = get_local_id(0); first < EDGE * EDGE; first += IN_FLIGHT * WORK_ITEMS) {
            element_t from_a[IN_FLIGHT], from_b[IN_FLIGHT];
            long places[IN_FLIGHT];
            UNROLL
            for (int i = 0; i < IN_FLIGHT; i++) {
                uint2 at = place_in_square(first + i * WORK_ITEMS, runs_down);
                long row = corner.x + at.x, col = corner.y + at.y;
                bool is_inside = row < own.rows && col < own.cols;
                from_a[i] = is_inside ? load(a, &own.a, row, col) : (element_t)0;
                from_b[i] = is_inside ? load(b, &own.b, row, col) : (element_t)0;
                places[i] = is_inside ? place(&own.c, row, col) : -1;
            }
            UNROLL
            for (int i = 0; i < IN_FLIGHT; i++)
                if (places[i] >= 0) {
                    STORE_AT(from_a[i], places[i], c);
                    STORE_AT(from_b[i], places[i] + apart, c);
                    STORE_AT(from_a[i], places[i] + 2 * apart, c);
                }
        }
    }
}
