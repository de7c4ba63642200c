#include "tools/tune/progress.h"
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

void progress_trying(int number, double seconds_left, const char *change)
{
    /* A line that wrapped could not be erased. */
    if (isatty(STDOUT_FILENO))
        printf(ERASE_LINE "    try %d, %.0f s left: %.48s", number, fmax(seconds_left, 0), change);
    else
        printf("    try %d, %.0f s left: %s\n", number, fmax(seconds_left, 0), change);
    fflush(stdout);
}

void progress_line(const char *format, ...)
{
    if (isatty(STDOUT_FILENO))
        fputs(ERASE_LINE, stdout);
    va_list arguments;
    va_start(arguments, format);
    vprintf(format, arguments);
    va_end(arguments);
    putchar('\n');
    fflush(stdout);
}
