#include "lib/kernel/source/ozaki.h"

#include "lib/kernel/moduli.h"

#include <math.h>

/* With no decimal point, which the locale could change. */
static void add_float(mm_text *text, float value)
{
    int exponent;
    unsigned digits = (unsigned)ldexpf(frexpf(value, &exponent), 24);
    mm_text_add(text, "0x%xp%df, ", digits, exponent - 24);
}

void mm_ozaki_add_moduli(mm_text *text)
{
    mm_text_add_file(text, "ozaki/modulus.cl");
    mm_text_add(text, "constant modulus_t MODULI[2][%d] = {\n", BIT_DOUBT + 1);
    for (int parts = 1; parts <= 2; parts++) {
        mm_text_append(text, "{");
        for (int nth = 0; nth < MOST_MODULI; nth++) {
            int modulus = mm_modulus(parts, nth);
            mm_text_add(text, "{%d, %d, ", modulus, (0x10000 + modulus / 2) / modulus * modulus);
            add_float(text, 1 / (float)modulus);
            mm_text_append(text, "0x3p22f}, ");
        }
        mm_text_append(text, "{0, 0, 4, 0}},\n");
    }
    mm_text_append(text, "};\n");
}

/* The table that `congruent` in cl/ozaki/convert.cl reads. */
static void add_places(mm_text *text, int parts, int count)
{
    mm_text_add(text, "constant uint PLACES[%d][PARTS][3] = {\n", count);
    for (int nth = 0; nth < count; nth++) {
        unsigned modulus = (unsigned)mm_modulus(parts, nth);
        mm_text_append(text, "{");
        for (int part = 0; part < parts; part++) {
            uint64_t factor = part ? (uint64_t)mm_root_of_minus_one((int)modulus) : 1, bytes = 0;
            for (int bit = 0; bit < 64; bit += 8)
                bytes |= (UINT64_C(1) << bit) % modulus * factor % modulus << bit;
            mm_text_add(text, "{%#x, %#x, %u}, ", (unsigned)bytes, (unsigned)(bytes >> 32),
                        modulus - (unsigned)((UINT64_C(1) << 63) % modulus * factor % modulus));
        }
        mm_text_append(text, "},\n");
    }
    mm_text_append(text, "};\n");
}

enum { MOST_LIMBS = 8 };

/* A number in limbs of 16 bits. */
typedef struct {
    unsigned limbs[MOST_LIMBS];
    unsigned share; /* of the range, in 16 bits */
} weight;

/* `factor` times all the moduli but number `without`. */
static weight product_of(int parts, int count, int without, int factor)
{
    weight product = {{(unsigned)factor}, 0};
    for (int nth = 0; nth < count; nth++) {
        unsigned carry = 0, modulus = nth == without ? 1 : (unsigned)mm_modulus(parts, nth);
        for (int limb = 0; limb < MOST_LIMBS; limb++, carry >>= 16) {
            carry += product.limbs[limb] * modulus;
            product.limbs[limb] = carry & 0xFFFF;
        }
    }
    return product;
}

/* What a plane's residue adds to one part of an integer. From x + jy and x - jy, x is half their
 * sum, and y their difference over 2j. */
static weight weight_of(int parts, int count, int plane, int part)
{
    int nth = plane / parts;
    if (nth >= count)
        return (weight){{0}, 0};
    int modulus = mm_modulus(parts, nth);
    int divisor = parts * (part ? mm_root_of_minus_one(modulus) : 1);
    for (int other = 0; other < count; other++)
        divisor = divisor * (other == nth ? 1 : mm_modulus(parts, other)) % modulus;
    int factor = mm_inverse(part && plane % 2 ? modulus - divisor : divisor, modulus);
    weight result = product_of(parts, count, nth, factor);
    result.share = (unsigned)((factor * 0x10000 + modulus / 2) / modulus);
    return result;
}

/* The tables of cl/ozaki/rebuild.cl. */
static void add_weights(mm_text *text, int parts, int usual, int limbs)
{
    int pairs = ((usual + LEVELS - 1) * parts + 1) / 2;
    mm_text_define(text, NULL, "LIMBS", limbs);
    mm_text_add(text, "constant uint WEIGHTS[LEVELS][PARTS][%d][LIMBS + 1] = {\n", pairs);
    for (int line = 0; line < LEVELS * parts * pairs; line++) {
        int count = usual + line / pairs / parts, part = line / pairs % parts, pair = line % pairs;
        weight low = weight_of(parts, count, 2 * pair, part);
        weight high = weight_of(parts, count, 2 * pair + 1, part);
        for (int limb = 0; limb < limbs; limb++)
            mm_text_add(text, "%#x, ", low.limbs[limb] | high.limbs[limb] << 16);
        mm_text_add(text, "%#x,\n", low.share | high.share << 16);
    }
    mm_text_append(text, "};\nconstant int RANGES[LEVELS][LIMBS] = {");
    for (int level = 0; level < LEVELS; level++) {
        weight range = product_of(parts, usual + level, -1, 1);
        for (int limb = 0; limb < limbs; limb++)
            mm_text_add(text, "%#x, ", range.limbs[limb]);
    }
    mm_text_append(text, "};\n");
}

void mm_ozaki_add_prelude(mm_text *text, const mm_recipe *recipe)
{
    mm_type type = recipe->input_type;
    bool is_wide = mm_type_real(type) == MM_F64;
    int parts = mm_type_parts(type), usual = mm_usual_moduli(type);
    format_t format = mm_ozaki_format(type);
    mm_text_define(text, NULL, "WIDE", is_wide);
    mm_text_define(text, NULL, "PARTS", parts);
    mm_text_define(text, NULL, "ON_CPU", recipe->on_cpu);
    mm_text_define(text, NULL, "TRIANGLE", recipe->triangle);
    mm_text_define(text, NULL, "USUAL_MODULI", usual);
    mm_text_add(text, "#define FORMAT {%d, %d, ", format.bias, format.digits);
    add_float(text, format.half_unit);
    mm_text_append(text, "{");
    for (int level = 0; level < LEVELS; level++)
        add_float(text, format.limits[level]);
    mm_text_append(text, "}}\n");
    static const char *const shared[] = {"mma/base.cl", "base/params.cl", "ozaki/arguments.cl",
                                         "ozaki/base.cl"};
    for (size_t i = 0; i < sizeof shared / sizeof *shared; i++)
        mm_text_add_file(text, shared[i]);

    if (recipe->step == MM_STEP_OZAKI_CONVERT) {
        mm_ozaki_add_moduli(text);
        add_places(text, parts, usual + LEVELS - 1);
    } else if (recipe->step == MM_STEP_OZAKI_REBUILD) {
        mm_text_define(text, NULL, "READS_EARLY", recipe->has_ptx);
        add_weights(text, parts, usual, is_wide ? MOST_LIMBS : 5);
    } else {
        mm_text_add_file(text, "base/counter.cl");
        mm_text_add_file(text, "ozaki/certificate.cl");
        return;
    }
    mm_text_add_file(text, recipe->has_ptx ? "ozaki/bytes_nvidia.cl" : "ozaki/bytes.cl");
}
