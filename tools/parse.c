#include "tools/parse.h"
#include <math.h>
#include <stdlib.h>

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
