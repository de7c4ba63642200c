#include "lib/fragments/offers.h"

static mm_offer offer_of(int index, mm_type a, mm_type b, const mm_device *device)
{
    const mm_instruction *instruction = &mm_instructions[index];
    clmm_mma mma = {.size = sizeof mma,
                    .a = (clmm_type)a,
                    .b = (clmm_type)b,
                    .c = (clmm_type)instruction->acc,
                    .m = instruction->m,
                    .n = instruction->n,
                    .k = a == MM_E2M1 ? 2 * instruction->k : instruction->k,
                    .lanes = instruction->lanes,
                    .native = mm_instruction_is_native(instruction, device)};
    return (mm_offer){mma, index};
}

int mm_list_offers(mm_offer offers[MM_MOST_OFFERS], const mm_device *device)
{
    int count = 0;
    for (int index = 1; index < MM_MMA_END; index++) {
        mm_type type = mm_instructions[index].input;
        if (type != MM_F64 || device->has_f64)
            offers[count++] = offer_of(index, type, type, device);
        if (type == MM_E4M3 || type == MM_E5M2)
            offers[count++] = offer_of(index, type, type == MM_E4M3 ? MM_E5M2 : MM_E4M3, device);
        if (type == MM_E4M3)
            offers[count++] = offer_of(index, MM_E2M1, MM_E2M1, device);
    }
    return count;
}

int mm_list_distinct_offers(mm_offer offers[MM_MOST_OFFERS], const mm_device *device)
{
    int all = mm_list_offers(offers, device), kept = 0;
    for (int i = 0; i < all; i++) {
        clmm_mma like = offers[i].mma;
        like.native = 0;
        int twin = 0;
        while (twin < kept && !mm_offer_matches(&offers[twin], &like))
            twin++;
        if (twin == kept)
            offers[kept++] = offers[i];
        else if (offers[i].mma.native && !offers[twin].mma.native)
            offers[twin] = offers[i];
    }
    return kept;
}

static bool suits(int32_t offered, int32_t wanted)
{
    return wanted == 0 || offered == wanted;
}

bool mm_offer_matches(const mm_offer *offer, const clmm_mma *wanted)
{
    const clmm_mma *has = &offer->mma;
    return suits(has->a, wanted->a) && suits(has->b, wanted->b) && suits(has->c, wanted->c) &&
           suits(has->m, wanted->m) && suits(has->n, wanted->n) && suits(has->k, wanted->k) &&
           suits(has->lanes, wanted->lanes) && suits(has->native, wanted->native);
}
