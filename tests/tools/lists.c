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

/* The one step is a refusal, which waits for nothing. PoCL may crash if a process exits while it
 * compiles, and leaves a library in its cache once it has finished. Other drivers leave nothing. */
TEST(a_check_waits_for_its_last_launch)
{
    run(0, "cache=$(mktemp -d) && trap 'rm -r \"$cache\"' EXIT && "
           "POCL_KERNEL_CACHE=1 POCL_CACHE_DIR=$cache clmm check --plans lists/splits && "
           "{ [ -z \"$(ls \"$cache\")\" ] || find \"$cache\" -name '*.so' | grep -q .; }");
    expect("1 passed, 0 failed");
}
