/* The names that a text of OpenCL C leaves behind for what follows it. This only scans: it misses
 * what macros declare, and takes a macro that is used outside any function for a declaration. */
#ifndef MM_PROGRAM_NAMES_H
#define MM_PROGRAM_NAMES_H

#include <stdbool.h>
#include <stddef.h>

/* A part of the text. */
typedef struct {
    const char *start;
    int length;
} mm_name;

/* Each name once. */
typedef struct {
    mm_name *items;
    size_t count, capacity;
} mm_name_set;

typedef struct {
    mm_name_set macros;   /* of #define and #undef */
    mm_name_set declared; /* functions, types, enumerators and variables */
    bool failed;          /* for want of memory */
} mm_names;

mm_names mm_names_of(const char *text);
void mm_names_free(mm_names *names);

bool mm_name_set_has(const mm_name_set *set, mm_name name);

/* How many of the first characters are an identifier, whatever the locale. */
int mm_identifier_length(const char *text);

#endif
