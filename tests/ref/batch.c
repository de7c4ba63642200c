#include "ref/batch.h"
#include "tests/support/test.h"

enum { MOST_BLOCKS = 3 * MM_BAND + 2 };

TEST_EACH(an_order_reaches_each_block_once, MM_ORDER_END - 1)
{
    for (int rows = 1; rows <= MOST_BLOCKS; rows++)
        for (int cols = 1; cols <= MOST_BLOCKS; cols++) {
            bool seen[MOST_BLOCKS][MOST_BLOCKS] = {{false}};
            for (int index = 0; index < rows * cols; index++) {
                ref_place at = ref_order_block(_i + 1, index, rows, cols);
                if (at.row < 0 || at.row >= rows || at.col < 0 || at.col >= cols ||
                    seen[at.row][at.col])
                    ck_abort_msg("%s gives block %d of %dx%d the place %d, %d",
                                 mm_orders[_i + 1].name, index, rows, cols, at.row, at.col);
                seen[at.row][at.col] = true;
            }
        }
}
END_TEST

TEST(the_plain_orders_go_down_and_along)
{
    ref_place down = ref_order_block(MM_ORDER_NATURAL, 7, 5, 4);
    ref_place along = ref_order_block(MM_ORDER_TRANSPOSED, 7, 5, 4);
    ck_assert(down.row == 2 && down.col == 1);
    ck_assert(along.row == 1 && along.col == 3);
}
END_TEST

/* That is its purpose: blocks in flight together share their inputs. */
TEST(the_swizzled_order_never_jumps)
{
    enum { ROWS = 11, COLS = 3 * MM_BAND + 5 };
    ref_place last = ref_order_block(MM_ORDER_SWIZZLED, 0, ROWS, COLS);
    for (int index = 1; index < ROWS * COLS; index++) {
        ref_place at = ref_order_block(MM_ORDER_SWIZZLED, index, ROWS, COLS);
        ck_assert(at.row - last.row <= 1 && last.row - at.row <= 1);
        ck_assert(at.col - last.col < MM_BAND && last.col - at.col < MM_BAND);
        last = at;
    }
}
END_TEST
