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

/* The row of every command that runs on a device. */
/* clang-format off */
#define DEVICE_OPTION(selector)                   \
    {"device", "DEVICE", mm_parse_text, selector, \
     "gpu, cpu, an index or part of a name (CLMM_DEVICE)", false}
/* clang-format on */

/* Returns true if the command should go on. Otherwise it has printed the help, which begins with
 * `about`, or a mistake, and the command should return `*exit_status`. */
bool options_parse(const option *options, const char *about, int argc, char **argv,
                   int *exit_status);

/* Refuses a parsed command line with any option but `chief` and those in `others`, which are
 * separated by spaces. */
clmm_status options_allow_only(const char *chief, const char *others, int argc, char **argv);

/* Prints the last error unless `status` is success, and returns the exit status that suits it. */
int command_exit(const char *command, clmm_status status);

/* Ends the output. Returns `exit_status`, or a failure if the output could not be written. */
int command_flush(int exit_status);

#endif
