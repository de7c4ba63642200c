/* Reads a table that a person or a spreadsheet saved, knowing nothing of what its columns mean.
 *
 * The header is the first line that names all the required columns, in any order, letter case and
 * spacing; lines above it are titles. It sets the separator: a comma, semicolon, tab or bar. Other
 * columns, empty rows, repeats of the header and lines that begin with "# " are passed over.
 * Anything else that cannot be read is an error with the file, the line and the cause. */
#ifndef TOOLS_TABLE_TABLE_H
#define TOOLS_TABLE_TABLE_H

#include "tools/parse.h"
#include <clmm.h>
#include <stdbool.h>

enum { TABLE_MAX_COLUMNS = 32, TABLE_MAX_TITLE_LINES = 100 };

typedef enum {
    COLUMN_REQUIRED,
    COLUMN_OPTIONAL, /* but if it is there, an empty cell is refused: it may mean "as above" */
    COLUMN_SPARSE    /* optional, and so is each of its cells */
} column_need;

typedef struct {
    const char *name;
    parser *parse;
    size_t offset; /* of its value in a row */
    column_need need;
} table_column;

typedef struct {
    const table_column *columns;
    int column_count;
    const void *defaults; /* a row, for the columns that are absent and the cells that are empty */
    size_t row_bytes;
    clmm_status (*accept)(void *context, const void *row);
} table_format;

/* Hands each row in turn to `format->accept`, and stops at the first error. `origin` is the name
 * that errors give to the text. */
clmm_status table_parse(const table_format *format, void *context, const char *origin,
                        const char *text);

clmm_status table_read(const table_format *format, void *context, const char *path);

#endif
