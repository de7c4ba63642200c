/* The examples that belong to no other test's topic. */
#include "tests/support/test.h"
#include "tests/tools/shell.h"

TEST(the_first_program_prints_its_product)
{
    run(0, "examples/first");
    expect("19 22\n43 50\n");
    run(1, "CLMM_DEVICE=abacus examples/first");
    expect("matches none of the devices");
}

TEST(the_demo_checks_itself)
{
    run(0, "examples/demo");
    expect("result: correct");
}

TEST(the_first_kernel_on_fragments_checks_itself)
{
    run(0, "examples/tiles \"$srcdir/examples/tiles.cl\"");
    expect("in i8: correct");
}
