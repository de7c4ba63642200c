#include "tools/options.h"
#include "lib/base/error.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void print_help(const option *options, const char *about)
{
    printf("%s\nOptions, with their defaults in brackets:\n", about);
    bool has_list = false;
    for (const option *each = options; each->name; each++) {
        char form[64];
        snprintf(form, sizeof form, "%s %s", each->name, each->argument ? each->argument : "");
        printf("  --%-18s %s\n", form, each->help);
        has_list |= each->is_list;
    }
    printf("\n%s`man clmm` says more.\n", has_list ? "A LIST has commas between its items. " : "");
}

/* `word` is "--name" or "--name=value". */
static const option *find(const option *options, const char *word)
{
    if (strncmp(word, "--", 2) != 0)
        return NULL;
    size_t length = strcspn(word + 2, "=");
    for (const option *each = options; each->name; each++)
        if (strlen(each->name) == length && strncmp(each->name, word + 2, length) == 0)
            return each;
    return NULL;
}

/* Splits a list in place, so that its items live as long as argv. */
static clmm_status store(const option *known, char *text)
{
    while (text) {
        char *item = strsep(&text, known->is_list ? "," : "");
        const char *expected = known->parse(known->value, item);
        if (expected)
            return mm_fail(CLMM_BAD_ARGUMENT, "--%s is \"%s\", but must be %s", known->name, item,
                           expected);
    }
    return CLMM_SUCCESS;
}

/* Takes the option at argv[*next], and its argument. */
static clmm_status take(const option *options, int argc, char **argv, int *next)
{
    char *word = argv[(*next)++];
    const option *known = find(options, word);
    if (!known && word[0] != '-')
        return mm_fail(CLMM_BAD_ARGUMENT, "\"%s\" belongs to no option; --help lists them", word);
    if (!known)
        return mm_fail(CLMM_BAD_ARGUMENT, "there is no option \"%s\"; --help lists them", word);
    char *equals = strchr(word, '=');
    if (!known->argument) {
        *(bool *)known->value = true;
        return equals ? mm_fail(CLMM_BAD_ARGUMENT, "--%s takes no value", known->name)
                      : CLMM_SUCCESS;
    }
    if (equals)
        return store(known, equals + 1);
    if (known->argument[0] == '[' && (*next == argc || argv[*next][0] == '-'))
        return store(known, word + strlen(word));
    if (*next == argc || find(options, argv[*next]))
        return mm_fail(CLMM_BAD_ARGUMENT, "--%s needs its %s", known->name, known->argument);
    return store(known, argv[(*next)++]);
}

bool options_parse(const option *options, const char *about, int argc, char **argv,
                   int *exit_status)
{
    clmm_status status = CLMM_SUCCESS;
    for (int next = 1; next < argc && !status;) {
        if (strcmp(argv[next], "--help") == 0 || strcmp(argv[next], "-h") == 0) {
            print_help(options, about);
            *exit_status = EXIT_SUCCESS;
            return false;
        }
        status = take(options, argc, argv, &next);
    }
    *exit_status = command_exit(argv[0], status);
    return !status;
}

clmm_status options_allow_only(const char *chief, const char *others, int argc, char **argv)
{
    char allowed[128], name[32];
    snprintf(allowed, sizeof allowed, " %s %s ", chief, others);
    for (int i = 1; i < argc; i++) {
        if (strncmp(argv[i], "--", 2) != 0)
            continue;
        int length = (int)strcspn(argv[i], "=");
        snprintf(name, sizeof name, " %.*s ", length - 2, argv[i] + 2);
        if (!strstr(allowed, name))
            return mm_fail(CLMM_BAD_ARGUMENT, "%.*s has no effect with --%s", length, argv[i],
                           chief);
    }
    return CLMM_SUCCESS;
}

int command_exit(const char *command, clmm_status status)
{
    if (!status)
        return EXIT_SUCCESS;
    fflush(stdout); /* so that the error follows the output where both go to one file */
    fprintf(stderr, "clmm %s: %s\n", command, clmm_last_error());
    return status == CLMM_BAD_ARGUMENT ? EXIT_USAGE : EXIT_FAILURE;
}

int command_flush(int exit_status)
{
    if (fflush(stdout) == 0 && !ferror(stdout))
        return exit_status;
    fputs("clmm: cannot write the output\n", stderr);
    return EXIT_FAILURE;
}
