#include "tools/table/table.h"
#include "lib/base/error.h"
#include "tools/table/record.h"
#include "tools/table/text.h"
#include <stdlib.h>
#include <string.h>

typedef struct {
    const table_format *format;
    const char *origin;
    text_cursor cursor;
    int line; /* where the current record began */
    record current;
    char separator;
    int width;                     /* of the header */
    int places[TABLE_MAX_COLUMNS]; /* of each column in a record, or -1 */
} reader;

static int lower(char letter)
{
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

/* "Trans A", "trans-a" and "TRANSA" all name trans_a. */
static bool names(const char *cell, const char *name)
{
    for (;; cell++, name++) {
        cell += strspn(cell, " _-");
        name += strspn(name, " _-");
        if (lower(*cell) != lower(*name))
            return false;
        if (!*cell)
            return true;
    }
}

static int find_cell(const record *cells, const char *name, int from)
{
    for (int place = from; place < cells->count; place++)
        if (names(cells->cells[place], name))
            return place;
    return -1;
}

/* How well a line would serve as the header. */
typedef struct {
    text_cursor start;
    char separator;
    int found;           /* of the format's columns */
    const char *missing; /* a required column that it lacks, or NULL */
} candidate;

static candidate try_header(reader *in, text_cursor start, char separator)
{
    candidate tried = {start, separator, 0, NULL};
    if (record_read(&in->current, &start, separator))
        in->current.count = 0;
    for (int i = 0; i < in->format->column_count; i++) {
        const table_column *column = &in->format->columns[i];
        if (find_cell(&in->current, column->name, 0) >= 0)
            tried.found++;
        else if (column->need == COLUMN_REQUIRED && !tried.missing)
            tried.missing = column->name;
    }
    return tried;
}

/* The header, or else the line that comes closest. */
static candidate find_header(reader *in)
{
    candidate best = try_header(in, in->cursor, ',');
    for (text_cursor at = in->cursor; *at.next && at.line <= TABLE_MAX_TITLE_LINES + 1;
         record_skip_line(&at)) {
        for (const char *separator = ",;\t|"; *separator; separator++) {
            candidate tried = try_header(in, at, *separator);
            if (!tried.missing)
                return tried;
            if (tried.found > best.found)
                best = tried;
        }
    }
    return best;
}

static clmm_status read_record(reader *in)
{
    in->line = in->cursor.line;
    const char *fault = record_read(&in->current, &in->cursor, in->separator);
    return fault ? mm_fail(CLMM_BAD_ARGUMENT, "%s:%d: %s", in->origin, in->line, fault)
                 : CLMM_SUCCESS;
}

static clmm_status read_header(reader *in)
{
    candidate header = find_header(in);
    if (header.missing)
        return mm_fail(CLMM_BAD_ARGUMENT, "%s:%d: expected a header with a column named %s",
                       in->origin, header.start.line, header.missing);
    in->cursor = header.start;
    in->separator = header.separator;
    clmm_status status = read_record(in);
    in->width = in->current.count;
    for (int i = 0; i < in->format->column_count && !status; i++) {
        const char *name = in->format->columns[i].name;
        in->places[i] = find_cell(&in->current, name, 0);
        if (find_cell(&in->current, name, in->places[i] + 1) >= 0)
            status = mm_fail(CLMM_BAD_ARGUMENT, "%s:%d: two columns are named %s", in->origin,
                             in->line, name);
    }
    return status;
}

/* The cells up to the last that is not empty. */
static int filled_width(const record *cells)
{
    int width = cells->count;
    while (width > 0 && !*cells->cells[width - 1])
        width--;
    return width;
}

static bool repeats_header(const reader *in)
{
    for (int i = 0; i < in->format->column_count; i++)
        if (find_cell(&in->current, in->format->columns[i].name, 0) != in->places[i])
            return false;
    return true;
}

/* Either way a separator is missing or extra somewhere, and cells may have moved. */
static bool is_ragged(const reader *in)
{
    for (int i = 0; i < in->format->column_count; i++)
        if (in->places[i] >= in->current.count)
            return true;
    return filled_width(&in->current) > in->width;
}

static clmm_status parse_row(const reader *in, char *row)
{
    if (is_ragged(in))
        return mm_fail(CLMM_BAD_ARGUMENT, "%s:%d: the header has %d cells, but this row has %d",
                       in->origin, in->line, in->width, in->current.count);
    memcpy(row, in->format->defaults, in->format->row_bytes);
    for (int i = 0; i < in->format->column_count; i++) {
        const table_column *column = &in->format->columns[i];
        const char *cell = in->places[i] < 0 ? "" : in->current.cells[in->places[i]];
        if (in->places[i] < 0 || (!*cell && column->need == COLUMN_SPARSE))
            continue;
        const char *expected = *cell ? column->parse(row + column->offset, cell) : "filled in";
        if (expected)
            return mm_fail(CLMM_BAD_ARGUMENT, "%s:%d: %s is \"%.80s\", but must be %s", in->origin,
                           in->line, column->name, cell, expected);
    }
    return CLMM_SUCCESS;
}

static clmm_status read_row(reader *in, void *context, char *row)
{
    if (strncmp(in->cursor.next, "# ", 2) == 0) {
        record_skip_line(&in->cursor);
        return CLMM_SUCCESS;
    }
    clmm_status status = read_record(in);
    if (status || filled_width(&in->current) == 0 || repeats_header(in))
        return status;
    status = parse_row(in, row);
    return status ? status : in->format->accept(context, row);
}

clmm_status table_parse(const table_format *format, void *context, const char *origin,
                        const char *text)
{
    char *row = malloc(format->row_bytes);
    if (!row)
        return mm_fail(CLMM_OUT_OF_MEMORY, "no memory to read %s", origin);
    reader in = {.format = format, .origin = origin, .cursor = {text, 1}};
    clmm_status status = read_header(&in);
    while (!status && *in.cursor.next)
        status = read_row(&in, context, row);
    free(row);
    return status;
}

clmm_status table_read(const table_format *format, void *context, const char *path)
{
    char *text = NULL;
    clmm_status status = text_read(&text, path);
    if (!status)
        status = table_parse(format, context, path, text);
    free(text);
    return status;
}
