/* A command's options as a table, which gives both the parsing and the help. */
#ifndef TOOLS_OPTIONS_H
#define TOOLS_OPTIONS_H

#include "tools/parse.h"
#include <clmm.h>
#include <stdbool.h>

enum { EXIT_USAGE = 2 };

/* An argument whose name is in brackets may be left out, and is then "". */
typedef struct {
    const char *name;     /* without its dashes; NULL ends a table */
    const char *argument; /* its name in the help; NULL for a switch, which sets a bool */
    mm_parser *parse;     /* called at each use of the option */
    void *value;
    const char *help;
    bool is_list; /* `parse` is called for each of the items between commas */
} option;

/* Returns true if the command should go on. Otherwise it has printed the help, which begins with
 * `about`, or a mistake, and the command should return `*exit_status`. */
bool options_parse(const option *options, const char *about, int argc, char **argv,
                   int *exit_status);

/* Prints the last error unless `status` is success, and returns the exit status that suits it. */
int command_exit(const char *command, clmm_status status);

#endif
