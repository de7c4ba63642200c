/* The built command, run by a shell from the top of the build tree as a user would run it. */
#ifndef TESTS_TOOLS_SHELL_H
#define TESTS_TOOLS_SHELL_H

/* Of the last command: stdout and stderr together. */
extern char output[];

void run(int exit_status, const char *command);

/* Asserts that the output has the words, and returns what follows them. */
const char *expect(const char *words);

#endif
