/* A text file in memory. */
#ifndef MM_TABLE_FILE_H
#define MM_TABLE_FILE_H

#include <clmm.h>

#define MM_BYTE_ORDER_MARK "\xef\xbb\xbf"

enum { MM_FILE_MAX_BYTES = 4 << 20 };

/* Reads a file of UTF-8, or of UTF-16 with a byte-order mark, as a string without the mark. The
 * caller frees it. */
clmm_status mm_file_read(char **text, const char *path);

/* The same for bytes that have been read from `path`. */
clmm_status mm_file_decode(char **text, const char *bytes, size_t length, const char *path);

#endif
