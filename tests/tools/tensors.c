/* Tensors, through the example and the command. */
#include "tests/support/test.h"
#include "tests/tools/shell.h"

TEST(the_tensors_example_checks_itself)
{
    run(0, "examples/tensors");
    expect("tile=");
    expect("scores: correct");
}

TEST(scenarios_are_picked_by_a_part_of_their_name)
{
    run(0, "clmm check --plans 'tensors/2 against' --verbose");
    expect("1 passed, 0 failed");
    run(1, "clmm check --plans no-such-scenario");
    expect("FAILED: nothing");
}

/* An ICD loader of version 1.2 has no such symbols, and could not load a program that needs one. */
TEST(nothing_links_to_a_call_of_shared_virtual_memory)
{
    run(0, "${NM:-nm} -u lib/.libs/libcore.a | grep -c clSetKernelArg");
    run(1, "${NM:-nm} -u lib/.libs/libcore.a tools/.libs/libtools.a | grep ' cl.*SVM'");
}
