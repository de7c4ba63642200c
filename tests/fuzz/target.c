#include "tests/fuzz/target.h"

#include "lib/table/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const fuzz_target *const fuzz_targets[] = {
    &shapes_target,   &tuning_target,   &chart_target,   &cache_target,
    &selector_target, &variants_target, &numbers_target, NULL};

static const char *input;
static size_t input_length;

/* The copy has no byte to spare, so that a sanitizer sees any read past it. */
bool fuzz_run(const fuzz_target *target, const char *bytes, size_t length)
{
    char *copy = calloc(length + 1, 1);
    REQUIRE(copy);
    memcpy(copy, bytes, length);
    input = bytes;
    input_length = length;
    bool accepted = target->run(copy, length);
    input_length = 0;
    free(copy);
    return accepted;
}

void fuzz_fail(const char *file, int line, const char *condition)
{
    fprintf(stderr, "%s:%d: %s is false\nlast error: %s\ninput: \"", file, line, condition,
            clmm_last_error());
    for (size_t i = 0; i < input_length; i++) {
        unsigned char byte = (unsigned char)input[i];
        fprintf(stderr, byte < ' ' || byte > '~' || strchr("\"\\", byte) ? "\\%03o" : "%c", byte);
    }
    fputs("\"\n", stderr);
    abort();
}

char *fuzz_text(const char *bytes, size_t length)
{
    char *text;
    clmm_status status = mm_file_decode(&text, bytes, length, ORIGIN);
    if (status != CLMM_SUCCESS)
        REQUIRE(status == CLMM_BAD_ARGUMENT && strstr(clmm_last_error(), "not a text file"));
    return text;
}

void require_located_error(const char *text)
{
    const char *error = clmm_last_error();
    REQUIRE(strncmp(error, ORIGIN ":", strlen(ORIGIN ":")) == 0);
    char *cause;
    long line = strtol(error + strlen(ORIGIN ":"), &cause, 10), lines = 1;
    for (; *text; text++)
        lines += *text == '\n' || (*text == '\r' && text[1] != '\n');
    REQUIRE(line >= 1 && line <= lines);
    REQUIRE(strncmp(cause, ": ", 2) == 0 && strlen(cause) > strlen(": a cause"));
    REQUIRE(!strpbrk(cause, "\r\n"));
}
