/* Each of these tests gets a process in which neither clmm nor OpenCL has started. */
#include "tests/support/test.h"

int main(void)
{
    return run_tests(CK_FORK);
}
