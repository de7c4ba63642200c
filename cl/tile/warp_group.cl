/* Hopper's wgmma: four sub-groups multiply 64 x TILE_N x 16 of f16 or bf16, straight from a
 * swizzled slab and in the background. A fragment of an input is only a descriptor of where it is.
 * Each sub-group holds 16 rows of sums, laid out as a row of mma.sync's. */

typedef ulong lhs_fragment;
typedef ulong rhs_fragment;

typedef struct {
    float at[TILE_N / 2];
} acc_fragment;

/* Lengths count 16 bytes: the address, the step to the next strip, and the step to the next eight
 * lines. The top bits name the 128-byte swizzle. */
INLINE ulong descriptor(slab_pointer corner, uint lines)
{
    return upsample(1u << 30 | 1024 / 16, lines * 128 / 16 << 16 | local_address(corner) / 16);
}

INLINE void tile_load_lhs(lhs_fragment *lhs, slab_pointer slab, uint row, uint more_rows, uint k,
                          team_t team)
{
    *lhs = descriptor(slab + lhs_slot(row, 0), lhs_lines) + lhs_slot(more_rows, k) / lhs_chunk;
}

INLINE void tile_load_rhs(rhs_fragment *rhs, slab_pointer slab, uint row, uint more_rows, uint k,
                          team_t team)
{
    *rhs = descriptor(slab + rhs_slot(row, 0), rhs_lines) + rhs_slot(more_rows, k) / rhs_chunk;
}

/* The instruction names every register of the sums: these are their numbers and their operands,
 * for each TILE_N. The descriptors are operands 0 and 1. */
#define NAMES_8 "%2, %3, %4, %5"
#define NAMES_16 NAMES_8 ", %6, %7, %8, %9"
#define NAMES_32 NAMES_16 ", %10, %11, %12, %13, %14, %15, %16, %17"
#define NAMES_64 \
    NAMES_32 ", %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33"
#define NAMES_96 \
    NAMES_64 ", %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49"
#define NAMES_128 \
    NAMES_96 ", %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63, %64, %65"
#define NAMES_192                                                                                  \
    NAMES_128 ", %66, %67, %68, %69, %70, %71, %72, %73, %74, %75, %76, %77, %78, %79, %80, %81, " \
              "%82, %83, %84, %85, %86, %87, %88, %89, %90, %91, %92, %93, %94, %95, %96, %97"
#define NAMES_256                                                                              \
    NAMES_192 ", %98, %99, %100, %101, %102, %103, %104, %105, %106, %107, %108, %109, %110, " \
              "%111, %112, %113, %114, %115, %116, %117, %118, %119, %120, %121, %122, %123, " \
              "%124, %125, %126, %127, %128, %129"
#define SUMS_8(at) "+f"((at)[0]), "+f"((at)[1]), "+f"((at)[2]), "+f"((at)[3])
#define SUMS_16(at) SUMS_8(at), SUMS_8(at + 4)
#define SUMS_32(at) SUMS_16(at), SUMS_16(at + 8)
#define SUMS_64(at) SUMS_32(at), SUMS_32(at + 16)
#define SUMS_96(at) SUMS_64(at), SUMS_32(at + 32)
#define SUMS_128(at) SUMS_64(at), SUMS_64(at + 32)
#define SUMS_192(at) SUMS_128(at), SUMS_64(at + 64)
#define SUMS_256(at) SUMS_128(at), SUMS_128(at + 64)
#define SUMS(acc) JOIN(SUMS_, TILE_N)((acc)->at)

#define TRANSPOSED_0 "1"
#define TRANSPOSED_1 "0"
#define WGMMA_NAME "wgmma.mma_async.sync.aligned.m64n" TEXT(TILE_N) "k16.f32"
#define WGMMA_TYPES "." TEXT(INPUT_FORMAT) "." TEXT(INPUT_FORMAT)
#define WGMMA_SUMS " {" JOIN(NAMES_, TILE_N) "}"
#define WGMMA_DIRECTIONS JOIN(TRANSPOSED_, LHS_K_MAJOR) ", " JOIN(TRANSPOSED_, RHS_K_MAJOR)

INLINE void tile_execute(acc_fragment *acc, const lhs_fragment *lhs, const rhs_fragment *rhs,
                         team_t team)
{
    ulong a = *lhs, b = *rhs;
    asm volatile(SM90A WGMMA_NAME WGMMA_TYPES WGMMA_SUMS ", %0, %1, 1, 1, 1, " WGMMA_DIRECTIONS ";"
                 : "+l"(a), "+l"(b), SUMS(acc));
}

/* Keeps the compiler from moving any use of the sums across this point. */
INLINE void tile_pin(acc_fragment *acc)
{
    asm volatile("" : SUMS(acc) : : "memory");
}

INLINE uint2 tile_position(uint lane, int nth)
{
    return (uint2)(lane / 32 * 16 + lane % 32 / 4 + nth % 2 * 8, nth / 2 * 8 + lane % 4 * 2);
}

INLINE run_t tile_get(const acc_fragment *acc, int nth)
{
    return (run_t)(acc->at[2 * nth], acc->at[2 * nth + 1]);
}

INLINE void tile_set(acc_fragment *acc, int nth, run_t run)
{
    acc->at[2 * nth] = run.x;
    acc->at[2 * nth + 1] = run.y;
}
