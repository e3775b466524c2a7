/* The one operation that the network spends its time on, in each processor's vector instructions.
 *
 * A `Sums` is LANES sums of 32 bits. `add_products` adds to each the two products of a pair of
 * 16-bit inputs with that lane's pair of weights. All versions give exactly the same numbers.
 * TILE vectors of outputs are made at a time: with four rows, their sums just fit in the registers.
 */
#include <stdint.h>
#include <string.h>

#if defined(MANILLE_PLAIN) /* so that the tests can reach the last version */
#elif defined(__AVX512VNNI__)
#include <immintrin.h>
#define LANES 16
#define TILE 6
typedef int32_t Sums __attribute__((vector_size(64)));
static inline Sums add_products(Sums sums, const int16_t *weights, int32_t pair) {
    __m512i each = _mm512_loadu_si512(weights);
    return (Sums)_mm512_dpwssd_epi32((__m512i)sums, each, _mm512_set1_epi32(pair));
}
#elif defined(__AVX2__)
#include <immintrin.h>
#define LANES 8
typedef __m256i Sums;
static inline Sums add_products(Sums sums, const int16_t *weights, int32_t pair) {
    Sums each = _mm256_loadu_si256((const Sums *)weights);
    return _mm256_add_epi32(sums, _mm256_madd_epi16(each, _mm256_set1_epi32(pair)));
}
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#define LANES 4
typedef v128_t Sums;
static inline Sums add_products(Sums sums, const int16_t *weights, int32_t pair) {
    Sums products = wasm_i32x4_dot_i16x8(wasm_v128_load(weights), wasm_i32x4_splat(pair));
    return wasm_i32x4_add(sums, products);
}
#elif defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#define LANES 4
typedef __m128i Sums;
static inline Sums add_products(Sums sums, const int16_t *weights, int32_t pair) {
    Sums each = _mm_loadu_si128((const Sums *)weights);
    return _mm_add_epi32(sums, _mm_madd_epi16(each, _mm_set1_epi32(pair)));
}
#elif defined(__aarch64__)
#include <arm_neon.h>
#define LANES 4
typedef int32x4_t Sums;
static inline Sums add_products(Sums sums, const int16_t *weights, int32_t pair) {
    int16x4x2_t each = vld2_s16(weights);
    sums = vmlal_n_s16(sums, each.val[0], (int16_t)pair);
    return vmlal_n_s16(sums, each.val[1], (int16_t)(pair >> 16));
}
#endif

#ifndef LANES
#define LANES 1
typedef uint32_t Sums;
static inline Sums add_products(Sums sums, const int16_t *weights, int32_t pair) {
    return sums + (Sums)(weights[0] * (int16_t)pair) + (Sums)(weights[1] * (int16_t)(pair >> 16));
}
#endif

#ifndef TILE
#define TILE 3
#endif

static inline Sums load_sums(const int32_t *place) {
    Sums sums;
    memcpy(&sums, place, sizeof sums);
    return sums;
}

static inline void store_sums(int32_t *place, Sums sums) { memcpy(place, &sums, sizeof sums); }
