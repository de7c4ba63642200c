#include "tools/tune/save.h"
#include "lib/base/error.h"
#include "lib/table/file.h"
#include "tools/tune/merge.h"
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#define DRAFT_SUFFIX ".XXXXXX"

static clmm_status fail_writing(const char *path)
{
    return mm_fail(CLMM_BAD_ARGUMENT, "cannot write %s: %s", path, strerror(errno));
}

/* A link stays, and the file that it leads to is replaced. */
static clmm_status follow(char target[PATH_MAX], const char *path)
{
    struct stat info;
    if (lstat(path, &info) == 0)
        return realpath(path, target) ? CLMM_SUCCESS : fail_writing(path);
    if (errno != ENOENT || !*path || snprintf(target, PATH_MAX, "%s", path) >= PATH_MAX)
        return fail_writing(path);
    return CLMM_SUCCESS;
}

/* Makes the folders above a file, and opens the last. */
static clmm_status open_folder(int *descriptor, const char *path)
{
    char folder[PATH_MAX];
    snprintf(folder, sizeof folder, "%s", path);
    for (char *slash = folder; (slash = strchr(slash + 1, '/'));) {
        *slash = '\0';
        if (mkdir(folder, 0777) != 0 && errno != EEXIST)
            return fail_writing(folder);
        *slash = '/';
    }
    *descriptor = open(dirname(folder), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    return *descriptor < 0 ? fail_writing(path) : CLMM_SUCCESS;
}

/* The text stays NULL if there is no file yet. `mode` is what the new one is to have. */
static clmm_status read_old(char **text, mode_t *mode, const char *path)
{
    struct stat info;
    if (stat(path, &info) != 0) {
        mode_t mask = umask(077);
        umask(mask);
        *mode = 0666 & ~mask;
        return errno == ENOENT ? CLMM_SUCCESS : fail_writing(path);
    }
    *mode = info.st_mode & 0777;
    if (!S_ISREG(info.st_mode))
        return mm_fail(CLMM_BAD_ARGUMENT, "cannot write %s: it is not a plain file", path);
    return access(path, W_OK) == 0 ? mm_file_read(text, path) : fail_writing(path);
}

static clmm_status fill_draft(FILE *draft, const char *path, const mm_tuning_row *entry)
{
    char *text = NULL;
    mode_t mode = 0;
    clmm_status status = read_old(&text, &mode, path);
    if (!status)
        status = merge_entry(draft, path, text ? text : "", entry);
    free(text);
    if (status)
        return status;
    if (ftell(draft) > MM_FILE_MAX_BYTES)
        return mm_fail(CLMM_BAD_ARGUMENT, "%s would be larger than the limit of %d MiB", path,
                       MM_FILE_MAX_BYTES >> 20);
    if (fflush(draft) != 0 || ferror(draft) || fchmod(fileno(draft), mode) != 0 ||
        fsync(fileno(draft)) != 0)
        return fail_writing(path);
    return CLMM_SUCCESS;
}

static clmm_status replace(const char *path, const mm_tuning_row *entry)
{
    char name[PATH_MAX + sizeof DRAFT_SUFFIX];
    snprintf(name, sizeof name, "%s" DRAFT_SUFFIX, path);
    int descriptor = mkstemp(name);
    if (descriptor < 0)
        return fail_writing(path);
    FILE *draft = fdopen(descriptor, "w");
    clmm_status status = draft ? fill_draft(draft, path, entry) : fail_writing(path);
    if ((draft ? fclose(draft) : close(descriptor)) != 0 && !status)
        status = fail_writing(path);
    if (!status && entry && rename(name, path) != 0)
        status = fail_writing(path);
    if (status || !entry)
        unlink(name);
    return status;
}

clmm_status save_entry(const char *path, const mm_tuning_row *entry)
{
    char target[PATH_MAX] = "";
    int folder = -1;
    MM_TRY(follow(target, path));
    MM_TRY(open_folder(&folder, target));
    /* Tuners of several devices may share the file. The lock is the folder's, since the file is
     * replaced; where a file system has no locks, they go without. */
    flock(folder, LOCK_EX);
    clmm_status status = replace(target, entry);
    close(folder);
    return status;
}
