/* The vector types, with the alignments that the CUDA programming guide lists. */
#pragma once

#define __KILN_VECTORS(name, T)                                                     \
    struct name##1 { T x; };                                                        \
    struct __align__(2 * sizeof(T)) name##2 { T x, y; };                            \
    struct name##3 { T x, y, z; };                                                  \
    struct __align__(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 { T x, y, z, w; }; \
    __KILN_BOTH name##1 make_##name##1(T x) { return { x }; }                       \
    __KILN_BOTH name##2 make_##name##2(T x, T y) { return { x, y }; }               \
    __KILN_BOTH name##3 make_##name##3(T x, T y, T z) { return { x, y, z }; }       \
    __KILN_BOTH name##4 make_##name##4(T x, T y, T z, T w) { return { x, y, z, w }; }

/* The rest are in other_vectors.h. */
__KILN_VECTORS(float, float)
__KILN_VECTORS(int, int)
__KILN_VECTORS(uint, unsigned)
__KILN_VECTORS(uchar, unsigned char)

struct dim3 {
    unsigned x, y, z;
    __KILN_BOTH constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1) : x(x), y(y), z(z) {}
    __KILN_BOTH constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
    __KILN_BOTH constexpr operator uint3() const { return { x, y, z }; }
};
