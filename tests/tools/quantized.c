/* Quantized products, through the example and the command. */
#include "tests/support/test.h"
#include "tests/tools/shell.h"

TEST(the_quantized_example_checks_itself)
{
    run(0, "examples/quantized");
    expect("i8 by row: correct");
    expect("MXFP4: correct");
}

/* This is the example's second program. */
TEST(scaled_shapes_are_timed_and_checked)
{
    run(0, "clmm bench --shape 300x1x200 --trans TN --type e2m1 --b-type f32 --a-scales ue8m0/32 "
           "--seconds 0.001");
    expect("e2m1_TN_300x1x200");
    run(2, "clmm bench --shape 8 --a-scales f64/8");
    expect("f32, f16 or ue8m0");
}
