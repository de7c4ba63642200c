#include "tests/support/capture.h"
#include <check.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static FILE *file;
static int real_stdout, real_stderr;

void capture_begin(void)
{
    file = tmpfile();
    ck_assert_ptr_nonnull(file);
    fflush(NULL);
    real_stdout = dup(STDOUT_FILENO);
    real_stderr = dup(STDERR_FILENO);
    dup2(fileno(file), STDOUT_FILENO);
    dup2(fileno(file), STDERR_FILENO);
}

const char *capture_end(void)
{
    static char text[1 << 16];
    fflush(NULL);
    dup2(real_stdout, STDOUT_FILENO);
    dup2(real_stderr, STDERR_FILENO);
    close(real_stdout);
    close(real_stderr);

    rewind(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    fclose(file);
    return text;
}

int count_lines_starting(const char *text, const char *start)
{
    int count = 0;
    for (const char *end; (end = strchr(text, '\n')); text = end + 1)
        count += strncmp(text, start, strlen(start)) == 0;
    return count;
}
