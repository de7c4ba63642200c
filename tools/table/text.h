/* A text file in memory. */
#ifndef TOOLS_TABLE_TEXT_H
#define TOOLS_TABLE_TEXT_H

#include <clmm.h>

enum { TEXT_MAX_BYTES = 4 << 20 };

/* Reads a file of UTF-8, or of UTF-16 with a byte-order mark, as a string without the mark. The
 * caller frees it. */
clmm_status text_read(char **text, const char *path);

#endif
