#include "lib/table/file.h"
#include "lib/base/error.h"
#include <errno.h>
#include <iconv.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* `bytes` has room for one more than the limit, which is how a longer file shows. */
static clmm_status read_bytes(char *bytes, size_t *length, const char *path)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return mm_fail(CLMM_BAD_ARGUMENT, "%s: %s", path, strerror(errno));
    *length = fread(bytes, 1, MM_FILE_MAX_BYTES + 1, file);
    int error = ferror(file) ? errno : 0;
    fclose(file);
    if (error)
        return mm_fail(CLMM_BAD_ARGUMENT, "%s: %s", path, strerror(error));
    if (*length > MM_FILE_MAX_BYTES)
        return mm_fail(CLMM_BAD_ARGUMENT, "%s: the file is larger than the limit of %d MiB", path,
                       MM_FILE_MAX_BYTES >> 20);
    return CLMM_SUCCESS;
}

/* `text` is zeroed and twice as long as `bytes`, which UTF-8 cannot outgrow. */
static bool decode_utf16(char *text, char *bytes, size_t length)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return false;
    size_t room = 2 * length;
    bool converted = iconv(converter, &bytes, &length, &text, &room) != (size_t)-1;
    iconv_close(converter);
    return converted;
}

static bool decode(char *text, char *bytes, size_t length)
{
    if (memcmp(bytes, "\xff\xfe", 2) == 0 || memcmp(bytes, "\xfe\xff", 2) == 0)
        return decode_utf16(text, bytes, length);
    size_t mark = memcmp(bytes, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    memcpy(text, bytes + mark, length - mark);
    return !memchr(bytes, 0, length);
}

clmm_status mm_file_read(char **text, const char *path)
{
    size_t length = 0;
    char *bytes = calloc(MM_FILE_MAX_BYTES + 1, 1);
    *text = calloc(2 * MM_FILE_MAX_BYTES + 1, 1);
    clmm_status status = CLMM_OUT_OF_MEMORY;
    if (!bytes || !*text)
        mm_fail(status, "no memory to read %s", path);
    else
        status = read_bytes(bytes, &length, path);
    if (!status && !decode(*text, bytes, length))
        status = mm_fail(CLMM_BAD_ARGUMENT, "%s: this is not a text file; save it as CSV in UTF-8",
                         path);
    free(bytes);
    if (status) {
        free(*text);
        *text = NULL;
    }
    return status;
}
