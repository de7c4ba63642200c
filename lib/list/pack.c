/* A list's fields on the host, copied side by side for the device. This is all the time that the
 * host spends on each entry of a list of offsets, so the copy also gathers what its check needs. */
#include "lib/base/arithmetic.h"
#include "lib/list/list.h"

static int64_t packed_bytes(const mm_list *list, int field)
{
    return list->hosts[field] ? mm_round_up(list->count * list->layout.fields[field].bytes, 8) : 0;
}

int64_t mm_list_packed_bytes(const mm_list *list)
{
    int64_t bytes = 0;
    for (int field = 0; field < FIELDS; field++)
        bytes += packed_bytes(list, field);
    return bytes;
}

/* Each returns the greatest number - base, taken as unsigned. */
#define DEFINE_PACK(name, number_t)                                                         \
    static uint64_t name(void *to, const unsigned char *from, field_t field, int64_t count) \
    {                                                                                       \
        uint64_t farthest = 0;                                                              \
        for (int64_t i = 0; i < count; i++) {                                               \
            number_t number;                                                                \
            memcpy(&number, from + field.offset + i * field.stride, sizeof number);         \
            ((number_t *)to)[i] = number;                                                   \
            uint64_t distance = (uint64_t)number - (uint64_t)field.base;                    \
            farthest = distance > farthest ? distance : farthest;                           \
        }                                                                                   \
        return farthest;                                                                    \
    }

DEFINE_PACK(pack_narrow, int32_t)
DEFINE_PACK(pack_wide, int64_t)

clmm_status mm_list_pack(void *to, const mm_list *list)
{
    uint64_t farthest[FIELDS] = {0};
    unsigned char *next = to;
    for (int i = 0; i < FIELDS; next += packed_bytes(list, i++)) {
        field_t field = list->layout.fields[i];
        if (list->hosts[i])
            farthest[i] = (field.bytes == 4 ? pack_narrow : pack_wide)(next, list->hosts[i], field,
                                                                       list->count);
    }
    return mm_list_check(list, farthest);
}

void mm_list_move(mm_list *list, cl_mem buffer, int64_t offset)
{
    for (int i = 0; i < FIELDS; i++) {
        if (!list->hosts[i])
            continue;
        field_t *field = &list->layout.fields[i];
        field->offset = offset;
        field->stride = field->bytes;
        offset += packed_bytes(list, i);
        list->hosts[i] = NULL;
        list->buffers[i] = buffer;
    }
}
