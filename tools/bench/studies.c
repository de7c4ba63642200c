/* What the studies share. */
#include "tools/bench/studies.h"
#include <string.h>

bool study_wants(const bench *run, const char *row_name)
{
    const words *names = &run->wanted.names;
    for (int i = 0; i < names->count; i++)
        if (strcasestr(row_name, names->items[i]))
            return true;
    return names->count == 0;
}

selection study_selection(const bench *run, words usual_extents, const char *usual_type)
{
    selection wanted = run->wanted;
    wanted.groups.count = wanted.names.count = 0;
    if (wanted.extents.count == 0)
        wanted.extents = usual_extents;
    if (wanted.types.count == 0)
        parse_word(&wanted.types, usual_type);
    return wanted;
}
