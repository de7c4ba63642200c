/* Small batches, through the example. */
#include "tests/support/test.h"
#include "tests/tools/shell.h"

TEST(the_small_example_gets_a_kernel_of_its_size_and_checks_itself)
{
    run(0, "CLMM_LOG=1 examples/small");
    expect("small of ");
    expect("have the right derivative");
}
