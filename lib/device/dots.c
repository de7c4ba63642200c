#include "lib/device/dots.h"

#include <string.h>

#ifdef __x86_64__
#include <cpuid.h>
#endif

mm_x86_features mm_host_x86_features(void)
{
    mm_x86_features found = {0};
#ifdef __x86_64__
    unsigned last_subleaf = 0, unused[3];
    if (__get_cpuid_count(7, 0, &last_subleaf, &found.ebx, &found.ecx, unused) && last_subleaf >= 1)
        __get_cpuid_count(7, 1, &found.eax1, unused, unused + 1, unused + 2);
#endif
    return found;
}

static bool begins(const char *text, const char *start)
{
    return strncmp(text, start, strlen(start)) == 0;
}

/* PoCL 4, 5 and 6 take any inline assembly for a call of their own, and end the process. */
static bool crashes_on_assembly(const mm_device *device)
{
    return begins(device->driver, "4.") || begins(device->driver, "5.") ||
           begins(device->driver, "6.");
}

/* Only PoCL takes inline assembly, and only its devices with these names are the host's own CPU. An
 * instruction that the CPU lacks would end the process, so no self-test could find that out. */
mm_dots mm_cpu_dots(const mm_device *device, mm_x86_features host)
{
    enum { AVX2 = 5, AVX512BW = 30, AVX512_VNNI = 11, AVX_VNNI = 4 };
    bool is_wide = mm_cpu_vector_bytes(device) == 64;
    if (!device->is_cpu || mm_cpu_vector_bytes(device) < 32 ||
        !(begins(device->name, "pthread-") || begins(device->name, "cpu-")) ||
        crashes_on_assembly(device) || !(host.ebx >> (is_wide ? AVX512BW : AVX2) & 1))
        return MM_DOTS_NONE;
    return (is_wide ? host.ecx >> AVX512_VNNI : host.eax1 >> AVX_VNNI) & 1 ? MM_DOTS_VNNI
                                                                           : MM_DOTS_MADD;
}
