#include "lib/program/names.h"

#include <stdlib.h>
#include <string.h>

#define LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
#define DIGITS "0123456789"

int mm_identifier_length(const char *text)
{
    return *text && strchr(LETTERS, *text) ? (int)strspn(text, LETTERS DIGITS) : 0;
}

static bool is_word(mm_name name, const char *word)
{
    return strncmp(name.start, word, (size_t)name.length) == 0 && !word[name.length];
}

bool mm_name_set_has(const mm_name_set *set, mm_name name)
{
    for (size_t i = 0; i < set->count; i++)
        if (set->items[i].length == name.length &&
            memcmp(set->items[i].start, name.start, (size_t)name.length) == 0)
            return true;
    return false;
}

static bool add(mm_name_set *set, mm_name name)
{
    if (mm_name_set_has(set, name))
        return true;
    if (set->count == set->capacity) {
        size_t capacity = 2 * set->capacity + 16;
        mm_name *items = realloc(set->items, capacity * sizeof *items);
        if (!items)
            return false;
        set->items = items;
        set->capacity = capacity;
    }
    set->items[set->count++] = name;
    return true;
}

/* ---- Tokens ---- */

/* The length of a backslash that joins two lines, with its line's end; otherwise 0. */
static size_t splice_length(const char *at)
{
    return *at != '\\' ? 0 : at[1] == '\n' ? 2 : at[1] == '\r' && at[2] == '\n' ? 3 : 0;
}

/* The first `last` or end of a line that no backslash escapes. */
static const char *find_unescaped(const char *at, char last)
{
    while (*at && *at != last && *at != '\n') {
        size_t splice = splice_length(at);
        at += splice ? splice : *at == '\\' && at[1] && last != '\n' ? 2 : 1;
    }
    return at;
}

/* Stops at the end of a line. */
static const char *skip_blanks(const char *at)
{
    for (const char *before = NULL; at != before;) {
        before = at;
        at += strspn(at, " \t\r\f\v");
        at += splice_length(at);
        if (strncmp(at, "//", 2) == 0) {
            at = find_unescaped(at, '\n');
        } else if (strncmp(at, "/*", 2) == 0) {
            const char *end = strstr(at + 2, "*/");
            at = end ? end + 2 : at + strlen(at);
        }
    }
    return at;
}

/* A word, a number, a quotation or one other character. It is empty at the end of the text. */
static mm_name next_token(const char **cursor)
{
    const char *start = skip_blanks(*cursor), *end = start + strspn(start, LETTERS DIGITS);
    if (*start == '"' || *start == '\'') {
        end = find_unescaped(start + 1, *start);
        end += *end == *start;
    } else if (end == start && *start) {
        end++;
    }
    *cursor = end;
    return (mm_name){start, (int)(end - start)};
}

/* ---- Declarations ---- */

typedef struct {
    mm_names found;
    mm_name last;
    int depth;           /* in brackets of any kind */
    bool in_enum;        /* from the keyword on, until something shows that its list is over */
    bool in_initializer; /* of a variable or an enumerator */
} scanner;

/* Reads to the end of a line that began with #. */
static void scan_directive(scanner *s, const char **cursor)
{
    mm_name previous = {"", 0};
    for (int nth = 0;; nth++) {
        mm_name token = next_token(cursor);
        if (token.length == 0 || *token.start == '\n')
            return;
        if (nth == 1 && (is_word(previous, "define") || is_word(previous, "undef")) &&
            mm_identifier_length(token.start))
            s->found.failed |= !add(&s->found.macros, token);
        previous = token;
    }
}

static bool can_be_declared(mm_name name)
{
    return mm_identifier_length(name.start) && strncmp(name.start, "__", 2) != 0 &&
           !is_word(name, "struct") && !is_word(name, "union") && !is_word(name, "enum");
}

/* A name is declared where one of a few signs follows it. Attributes count for nothing. */
static void scan_token(scanner *s, mm_name token)
{
    char sign = *token.start;
    if (s->depth == 0 || (s->depth == 1 && s->in_enum)) {
        bool ends_name = strchr("([=,;}", sign);
        if (ends_name && !s->in_initializer && can_be_declared(s->last))
            s->found.failed |= !add(&s->found.declared, s->last);
        s->in_initializer = sign == '=' || (s->in_initializer && !strchr(",;}", sign));
        bool ends_enum = sign == '}' || (s->depth == 0 && strchr("(=;", sign));
        s->in_enum = is_word(token, "enum") || (s->in_enum && !ends_enum);
    }
    if (strchr("([{", sign))
        s->depth++;
    else if (strchr(")]}", sign) && s->depth > 0)
        s->depth--;
    s->last = token;
}

static void skip_brackets(const char **cursor)
{
    int depth = 0;
    char sign;
    do {
        sign = *next_token(cursor).start;
        depth += (sign == '(') - (sign == ')');
    } while (sign && depth > 0);
}

mm_names mm_names_of(const char *text)
{
    scanner s = {.last = {"", 0}};
    for (mm_name token; (token = next_token(&text)).length > 0;) {
        if (*token.start == '#')
            scan_directive(&s, &text);
        else if (is_word(token, "__attribute__"))
            skip_brackets(&text);
        else if (*token.start != '\n')
            scan_token(&s, token);
    }
    return s.found;
}

void mm_names_free(mm_names *names)
{
    free(names->macros.items);
    free(names->declared.items);
    *names = (mm_names){0};
}
