/* clmm check as a user runs it. */
#include "tests/support/test.h"
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>

#define ONE_PROGRAM "--type f32 --variants 'global=sweep depth=16' --quick --step 0"

static const struct {
    const char *options;
    int exit_status;
    const char *words, *ending;
} runs[] = {
    {ONE_PROGRAM " --jobs 2 --verbose", 0, "--variants \"tile=unit", " passed, 0 failed\n"},
    {"--variants 'global=sweep loader=async'", 1, "FAILED: nothing", "0 passed, 1 failed\n"},
    {"--variants colour=red", 2, "\"colour=red\" is no choice", "\n"},
    {"--jobs 1000", 2, "--jobs is 1000", "\n"},
    {"--device no-such-device --jobs 3", 1, "no-such-device", "\n"},
};

TEST_EACH(the_exit_status_and_the_last_line_agree, COUNT(runs))
{
    char command[256], output[8192];
    snprintf(command, sizeof command, "tools/clmm check %s 2>&1", runs[_i].options);
    FILE *pipe = popen(command, "r"); /* NOLINT(cert-env33-c): the text is the table's own */
    ck_assert_ptr_nonnull(pipe);
    size_t length = fread(output, 1, sizeof output - 1, pipe);
    output[length] = '\0';
    int status = pclose(pipe);
    ck_assert_msg(WIFEXITED(status) && WEXITSTATUS(status) == runs[_i].exit_status, "%s", output);
    ck_assert_msg(strstr(output, runs[_i].words), "%s", output);
    ck_assert_str_eq(output + length - strlen(runs[_i].ending), runs[_i].ending);
}
END_TEST
