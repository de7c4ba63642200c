#include "tools/parse.h"
#include "lib/base/type.h"
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

const char *parse_text(void *value, const char *text)
{
    *(const char **)value = text;
    return NULL;
}

/* Spreadsheets write 64 as 64.0 or 64,00. Three zeros are refused: 64.000 may be 64000. */
static bool is_zero_fraction(const char *text)
{
    return (*text == '.' || *text == ',') &&
           (strcmp(text + 1, "0") == 0 || strcmp(text + 1, "00") == 0);
}

static bool read_whole(int64_t *value, const char *text, int64_t least)
{
    char *end = NULL;
    long long number = strtoll(text, &end, 10);
    if (end == text || (*end && !is_zero_fraction(end)) || number < least || number > INT32_MAX)
        return false;
    *value = number;
    return true;
}

const char *parse_count(void *value, const char *text)
{
    return read_whole(value, text, 0) ? NULL
                                      : "a whole number from 0 to 2147483647, in plain digits";
}

const char *parse_size(void *value, const char *text)
{
    return read_whole(value, text, 1) ? NULL
                                      : "a whole number from 1 to 2147483647, in plain digits";
}

const char *parse_real(void *value, const char *text)
{
    char *end = NULL;
    double number = strtod(text, &end);
    if (end == text || *end || !isfinite(number))
        return "a number such as 1 or 0.5";
    *(double *)value = number;
    return NULL;
}

const char *parse_positive(void *value, const char *text)
{
    if (parse_real(value, text) || *(double *)value <= 0)
        return "a number above 0, such as 1 or 0.5";
    return NULL;
}

const char *parse_yes_no(void *value, const char *text)
{
    static const char *const words[] = {"no", "yes", "n", "y", "false", "true", "0", "1"};
    for (size_t i = 0; i < sizeof words / sizeof *words; i++) {
        if (strcasecmp(text, words[i]) == 0) {
            *(bool *)value = i % 2;
            return NULL;
        }
    }
    return "yes or no";
}

const char *parse_type(void *value, const char *text)
{
    for (mm_type type = MM_F16; type < MM_TYPE_END; type++) {
        if (strcasecmp(text, mm_type_name(type)) == 0) {
            *(mm_type *)value = type;
            return NULL;
        }
    }
    return "one of f16, bf16, f32, f64, c64 and c128";
}
