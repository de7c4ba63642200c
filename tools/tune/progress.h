/* What `clmm tune` prints as it goes. Every line is flushed. */
#ifndef TOOLS_TUNE_PROGRESS_H
#define TOOLS_TUNE_PROGRESS_H

/* On a terminal, the next line takes this one's place. */
void progress_trying(int number, double seconds_left, const char *change);

/* A line that stays. */
void progress_line(const char *format, ...) __attribute__((format(printf, 1, 2)));

#endif
