#include "lib/program/names.h"
#include "tests/support/test.h"
#include <stdio.h>
#include <string.h>

static const struct {
    const char *text, *macros, *declared;
} texts[] = {
    {"", "", ""},
    {"static float min3(float a, float b) { int local_one; return min(a, b); }", "", "min3"},
    {"typedef struct { int x; } job_t;\nconstant float2 table[N] = {{1, 2}}, one = M_PI_F;", "",
     "job_t table one"},
    {"enum kind { A, B = A + C, D } e; enum kind f(int g) { int h, i; }", "", "A B D e f"},
    {"float __attribute__((overloadable)) f(int); int g __attribute__((aligned(8)));", "", "f g"},
    {"  #  define op(x) \\\n int hidden;\n#undef min\r\n#define op 1\n#if X\n#endif", "op min", ""},
    {"# /* c */ define /* d\n */ N 1 // int a;\n// #define M \\\n int b;\n/* int c; */", "N", ""},
    {"constant char s[] = \"\\\"; int a; /*\"; constant char t = '}'; int u(void);", "", "s t u"},
    {"}}} int a; \"open\nint b; /* open", "", "a b"},
};

static void assert_set(const mm_name_set *set, const char *wanted)
{
    char found[256] = "";
    for (size_t i = 0; i < set->count; i++)
        snprintf(found + strlen(found), sizeof found - strlen(found), "%s%.*s", i ? " " : "",
                 set->items[i].length, set->items[i].start);
    ck_assert_str_eq(found, wanted);
}

TEST_EACH(a_scan_finds_what_outlives_the_text, COUNT(texts))
{
    mm_names names = mm_names_of(texts[_i].text);
    ck_assert(!names.failed);
    assert_set(&names.macros, texts[_i].macros);
    assert_set(&names.declared, texts[_i].declared);
    mm_names_free(&names);
}
