/* Calls on host arrays, through the example and the benchmark. */
#include "tests/support/test.h"
#include "tests/tools/shell.h"

TEST(the_host_example_checks_itself)
{
    run(0, "examples/host");
    expect("on the device: after 32 steps");
}

TEST(ref_needs_no_driver)
{
    run(0, "OCL_ICD_VENDORS=/nonexistent OCL_ICD_FILENAMES= CLMM_DEVICE=ref CLMM_LOG=1 "
           "examples/host");
    expect("256x256x256 batch 1 on ref");
    expect("pinned arrays: after 4 steps");
    run(1, "tools/clmm check --device ref");
    expect("only an OpenCL device");
}

TEST(the_group_host_times_and_checks_a_limit)
{
    run(0, "tools/clmm bench --group host --shape 256 --peers none");
    expect("clmm within 0.5 MiB");
    run(2, "tools/clmm bench --group host --shape 256 --type f32 --peers none");
    expect("products of f64");
}
