/* Splits delimited text into records of cells, with quotes as in RFC 4180. */
#ifndef TOOLS_TABLE_RECORD_H
#define TOOLS_TABLE_RECORD_H

#include <stddef.h>

enum { RECORD_MAX_CELLS = 256, RECORD_MAX_BYTES = 16384 };

typedef struct {
    const char *next;
    int line; /* of `next`, from 1 */
} text_cursor;

typedef struct {
    int count;                           /* up to the last cell, even if that is empty */
    const char *cells[RECORD_MAX_CELLS]; /* without quotes or surrounding spaces */
    size_t used;
    char bytes[RECORD_MAX_BYTES];
} record;

/* Reads one record and moves past it. Returns NULL, or what is wrong with the record. */
const char *record_read(record *into, text_cursor *cursor, char separator);

/* Moves to the start of the next line, whatever quotes lie between. */
void record_skip_line(text_cursor *cursor);

#endif
