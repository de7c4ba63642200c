/* The example of lists, and their group in clmm bench. */
#include "tests/support/test.h"
#include "tests/tools/shell.h"

TEST(the_block_sparse_example_is_correct)
{
    run(0, "examples/lists");
    expect("products of blocks: correct");
}
END_TEST

TEST(the_group_lists_checks_each_row_beside_its_baseline)
{
    run(0, "clmm bench --group lists --shape 23 --batch 45 --name sparse --seconds 0.001 "
           "--peers none --csv");
    expect("strided batch,f64,23x23x23,45,");
    expect("sparse_device_sorted,f64,23x23x23,45,");
    run(2, "clmm bench --group lists --type f16 --peers none");
    expect("f32 or f64");
}
END_TEST
