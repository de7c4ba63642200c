/* Values as people write them, read alike in every locale. */
#ifndef MM_TABLE_PARSE_H
#define MM_TABLE_PARSE_H

#include <stdbool.h>

/* Stores the value of `text` and returns NULL, or returns what the text should have been, as in
 * "a whole number from 1". */
typedef const char *mm_parser(void *value, const char *text);

mm_parser mm_parse_text;     /* const char *, which borrows the text */
mm_parser mm_parse_count;    /* int64_t from 0 to 2^31 - 1 */
mm_parser mm_parse_size;     /* int64_t from 1 to 2^31 - 1 */
mm_parser mm_parse_yes_no;   /* bool */
mm_parser mm_parse_type;     /* mm_type of A and B */
mm_parser mm_parse_out_type; /* mm_type of C */

/* Of ASCII alone. */
char mm_lower(char letter);

/* "Trans A", "trans-a" and "TRANSA" are all the name trans_a. */
bool mm_same_name(const char *one, const char *other);

#endif
