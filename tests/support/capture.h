/* Collects what the process writes to stdout and stderr. */
#ifndef TESTS_SUPPORT_CAPTURE_H
#define TESTS_SUPPORT_CAPTURE_H

/* Assert nothing until the capture ends, or Check's own report is captured too. */
void capture_begin(void);

/* The text stays valid until the next capture ends. */
const char *capture_end(void);

int count_lines_starting(const char *text, const char *start);

#endif
