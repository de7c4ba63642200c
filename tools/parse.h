/* Values as people write them, on a command line or in a file. */
#ifndef TOOLS_PARSE_H
#define TOOLS_PARSE_H

/* Stores the value of `text` and returns NULL, or returns what the text should have been, as in
 * "a whole number from 1". */
typedef const char *parser(void *value, const char *text);

parser parse_text;     /* const char *, which borrows the text */
parser parse_count;    /* int64_t from 0 to 2^31 - 1 */
parser parse_size;     /* int64_t from 1 to 2^31 - 1 */
parser parse_real;     /* finite double */
parser parse_positive; /* finite double above 0 */
parser parse_yes_no;   /* bool */
parser parse_type;     /* mm_type */

#endif
