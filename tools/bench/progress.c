#include "tools/bench/progress.h"

enum { SECONDS_BETWEEN_LINES = 10 };

void run_progress_show(run_progress *self, size_t nth, const char *name, double elapsed)
{
    if (!self->is_terminal && elapsed - self->last_shown < SECONDS_BETWEEN_LINES)
        return;
    self->last_shown = elapsed;
    run_progress_erase(self);
    /* The name is cut because a line that wrapped could not be erased. */
    fprintf(self->stream, "# shape %zu of %zu after %d:%02d: %.44s%s", nth + 1, self->total,
            (int)elapsed / 60, (int)elapsed % 60, name, self->is_terminal ? "" : "\n");
    fflush(self->stream);
}

void run_progress_erase(const run_progress *self)
{
    if (!self->is_terminal)
        return;
    fputs("\r\033[K", self->stream);
    fflush(self->stream);
}
