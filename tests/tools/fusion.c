/* A user's functions, through the example and the command. */
#include "tests/support/test.h"
#include "tests/tools/shell.h"

TEST(the_fusion_example_checks_itself)
{
    run(0, "examples/fusion");
    expect("bias and GELU: correct");
    expect("Gaussian kernel: correct");
    expect("cosine transform: correct");
}

TEST(the_fusion_group_is_timed_beside_the_plain_product)
{
    run(0, "clmm bench --group fusion --name bias_gelu --type f32 --shape 70x50x30 "
           "--seconds 0.001");
    expect("of the plain product's time");
    run(2, "clmm bench --group fusion --type f64");
    expect("needs a type that is summed in f32");
}

TEST(a_kernel_is_printed_with_its_functions)
{
    run(0, "clmm kernel --target sm_90 --type f16 --source 'mine;' --read-a f --write g "
           "| grep -e '^mine' -e '^#line.*\\(user\\|warp_group\\)'");
    expect("mine;");
    expect("cl/args/in/user.cl");
    expect("cl/args/out/user.cl");
    expect("cl/tile/warp_group.cl");
    run(2, "clmm kernel --target sm_90 --type f16 --write g");
    expect("--source goes with");
}
