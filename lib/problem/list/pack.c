/* A list's fields on the host, copied side by side for the device. This is all the time that the
 * host spends on each entry of a list of offsets, so the copy also gathers what its check needs. */
#include "lib/base/arithmetic.h"
#include "lib/problem/list/list.h"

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

/* One field on its way. */
typedef struct {
    const unsigned char *from;
    int64_t stride;
    uint64_t base;
    void *to;
    uint64_t farthest;
} stream;

/* The greatest common divisor of some distances. Few of them change it, so it has a test of
 * divisibility by one multiplication: the inverse of its odd part maps that part's multiples, and
 * nothing else, to the numbers up to `most`. */
typedef struct {
    uint64_t pitch, inverse, most, low_bits;
} grid;

static grid grid_of(uint64_t pitch)
{
    if (pitch == 0)
        return (grid){0, 1, 0, 0};
    uint64_t odd = pitch >> __builtin_ctzll(pitch), inverse = odd;
    while (odd * inverse != 1)
        inverse *= 2 - odd * inverse;
    return (grid){pitch, inverse, UINT64_MAX / odd, (pitch & -pitch) - 1};
}

static inline void grid_add(grid *g, int64_t step)
{
    /* A shuffled list would defeat a branch on the sign. */
    uint64_t sign = -((uint64_t)step >> 63), distance = ((uint64_t)step ^ sign) - sign;
    if (__builtin_expect(distance * g->inverse > g->most || distance & g->low_bits, 0))
        *g = grid_of(mm_gcd(g->pitch, distance));
}

/* Entries by which the cache is asked ahead. */
enum { AHEAD = 128 };

#define DEFINE_PACK(name, number_t)                                    \
    static inline uint64_t name##_one(stream *s, int64_t nth)          \
    {                                                                  \
        number_t number;                                               \
        memcpy(&number, s->from + nth * s->stride, sizeof number);     \
        ((number_t *)s->to)[nth] = number;                             \
        uint64_t distance = (uint64_t)number - s->base;                \
        s->farthest = distance > s->farthest ? distance : s->farthest; \
        return distance;                                               \
    }                                                                  \
                                                                       \
    static mm_list_steps name(stream trio[3], int64_t count)           \
    {                                                                  \
        stream a = trio[0], b = trio[1], c = trio[2];                  \
        int64_t least = 1;                                             \
        grid outs = grid_of(0);                                        \
        uint64_t before = 0;                                           \
        for (int64_t nth = 0; nth < count; nth++) {                    \
            if (nth + AHEAD < count)                                   \
                __builtin_prefetch(c.from + (nth + AHEAD) * c.stride); \
            name##_one(&a, nth);                                       \
            name##_one(&b, nth);                                       \
            uint64_t now = name##_one(&c, nth);                        \
            if (nth > 0) {                                             \
                least = mm_min(least, (int64_t)(now - before));        \
                grid_add(&outs, (int64_t)(now - before));              \
            }                                                          \
            before = now;                                              \
        }                                                              \
        trio[0] = a, trio[1] = b, trio[2] = c;                         \
        return (mm_list_steps){least, outs.pitch};                     \
    }

/* Each function packs three fields in one walk over the caller's records, and returns the third's
 * steps. */
DEFINE_PACK(pack_narrow, int32_t)
DEFINE_PACK(pack_wide, int64_t)

/* Of the three fields from `first` on, those of one width. The last fills any empty places. */
static void pack_trio(mm_list_survey *survey, const stream *streams, const mm_list *list, int first,
                      int bytes)
{
    int fields[3], count = 0;
    for (int i = first; i < first + 3; i++)
        if (list->hosts[i] && list->layout.fields[i].bytes == bytes)
            fields[count++] = i;
    if (count == 0)
        return;
    stream trio[3];
    for (int i = 0; i < 3; i++)
        trio[i] = streams[fields[mm_min(i, count - 1)]];
    mm_list_steps steps = (bytes == 4 ? pack_narrow : pack_wide)(trio, list->count);
    for (int i = 0; i < count; i++)
        survey->farthest[fields[i]] = trio[i].farthest;
    if (fields[count - 1] == FIELD_C)
        survey->out_steps = steps;
}

clmm_status mm_list_pack(void *to, const mm_list *list)
{
    stream streams[FIELDS];
    unsigned char *next = to;
    for (int i = 0; i < FIELDS; next += packed_bytes(list, i++)) {
        const field_t *field = &list->layout.fields[i];
        streams[i] = (stream){list->hosts[i] ? list->hosts[i] + field->offset : NULL, field->stride,
                              (uint64_t)field->base, next, 0};
    }
    mm_list_survey survey = {0};
    for (int first = 0; first < FIELDS; first += 3) {
        pack_trio(&survey, streams, list, first, 4);
        pack_trio(&survey, streams, list, first, 8);
    }
    return mm_list_check(list, &survey);
}

mm_list mm_list_as_packed(const mm_list *list)
{
    mm_list packed = *list;
    int64_t offset = 0;
    for (int i = 0; i < FIELDS; offset += packed_bytes(list, i++))
        if (list->hosts[i]) {
            packed.layout.fields[i].offset = offset;
            packed.layout.fields[i].stride = list->layout.fields[i].bytes;
        }
    return packed;
}
