#include "lib/device/dots.h"
#include "tests/support/test.h"
#include <stdio.h>

enum { AVX2 = 1 << 5, AVX512 = AVX2 | 1 << 16 | 1 << 30, AVX512_VNNI = 1 << 11, AVX_VNNI = 1 << 4 };

static const struct {
    const char *name;
    int vector_bytes;
    mm_x86_features host;
    mm_dots dots;
} cpus[] = {
    {"pthread-haswell-AMD EPYC", 32, {AVX2, 0, 0}, MM_DOTS_MADD},
    {"cpu-alderlake-Intel Core", 32, {AVX2, 0, AVX_VNNI}, MM_DOTS_VNNI},
    {"cpu-skylake-avx512-Intel Xeon", 64, {AVX512, 0, 0}, MM_DOTS_MADD},
    {"cpu-skylake-avx512-Intel Xeon", 64, {AVX512, AVX512_VNNI, 0}, MM_DOTS_VNNI},
    /* Cascade Lake has no VNNI in the encoding of AVX2. */
    {"cpu-haswell-Intel Xeon", 32, {AVX512, AVX512_VNNI, 0}, MM_DOTS_MADD},
    {"pthread-knl-Intel Xeon Phi", 64, {AVX2 | 1 << 16, 0, 0}, MM_DOTS_NONE},
    {"pthread-sandybridge-Intel Core", 32, {0, 0, 0}, MM_DOTS_NONE},
    {"cpu-penryn-Intel Core", 16, {AVX2, 0, AVX_VNNI}, MM_DOTS_NONE},
    {"llvmpipe (LLVM 19, 256 bits)", 32, {AVX2, 0, AVX_VNNI}, MM_DOTS_NONE},
    {"Intel(R) Xeon(R)", 64, {AVX512, AVX512_VNNI, AVX_VNNI}, MM_DOTS_NONE},
};

TEST_EACH(a_cpu_claims_only_what_the_host_has_at_its_width_under_pocl, COUNT(cpus))
{
    mm_device device = {.is_cpu = true, .vector_bytes = cpus[_i].vector_bytes};
    (void)snprintf(device.name, sizeof device.name, "%s", cpus[_i].name);
    ck_assert_int_eq(mm_cpu_dots(&device, cpus[_i].host), cpus[_i].dots);
}

TEST(a_pocl_that_crashes_on_assembly_gets_none)
{
    static const struct {
        const char *driver;
        mm_dots dots;
    } drivers[] = {{"3.1+debian", MM_DOTS_MADD},
                   {"4.0", MM_DOTS_NONE},
                   {"5.0+debian", MM_DOTS_NONE},
                   {"6.0+debian", MM_DOTS_NONE},
                   {"7.1", MM_DOTS_MADD}};
    mm_device device = {.name = "cpu-haswell-AMD EPYC", .is_cpu = true, .vector_bytes = 32};
    for (int i = 0; i < COUNT(drivers); i++) {
        (void)snprintf(device.driver, sizeof device.driver, "%s", drivers[i].driver);
        ck_assert_int_eq(mm_cpu_dots(&device, (mm_x86_features){AVX2, 0, 0}), drivers[i].dots);
    }
}
