// Each identity is computed twice: once where the optimiser sees the constants, once where it cannot.
//! run identities --global 8  uint[8]  uint[]:0,1,0x7fffffff,0x80000000,0xffffffff,0x12345678,255,256  0
//! expect out 0
//! run constants  uint[1]  0
//! expect out 0
#define K(k) ((k) + zero)
#define IDENTITIES(X)                                                                                                  \
    X(x + K(5u) + K(0xfffffffeu)) X(x - K(0x80000000u) - K(1u)) X(x * K(6u) * K(7u)) X(x / K(16u) + x % K(8u))         \
    X((x & K(0xff0u)) & K(0x0ffu)) X((x ^ K(5u)) ^ K(6u)) X(x << K(3u) << K(30u)) X(x >> K(3u) >> K(4u))               \
    X(x << K(8u) >> K(8u)) X((int)x >> K(20u) >> K(20u)) X((int)(x >> K(1u)) >> K(3u)) X((x * K(4u) + K(8u)) & K(3u))  \
    X(((x & K(0xffu)) | x << K(8u)) >> K(8u)) X((uchar)(x << K(8u) | K(3u))) X((ulong)(int)(short)x >> K(40u))         \
    X((long)(ushort)(char)x >> K(8u)) X((uchar)x < K(256u)) X((x & K(6u)) == K(1u)) X((x & K(6u)) > K(5u))             \
    X(x >= K(0u)) X(!(x < K(9u)) + !!x) X(((x > 3) + K(2u)) * K(3u)) X((bool)x == (bool)K(1u)) X(x | K(~0u))           \
    X((x + 1) + K(0u) - x) X(as_uint2(upsample(x, K(7u))).y) X(((uint4)(x, K(1u), K(2u), ~x)).wzyx.s03.x)

#define SHOW(expression) *results++ = (uint)(expression);
#define BODY                                                                                                           \
    {                                                                                                                  \
        IDENTITIES(SHOW)                                                                                               \
        SHOW(as_uint((float)(int)x * 0.5f + 0.25f))                                                                    \
        SHOW((int)x / (int)K(-3) + (int)x % (int)K(-5))                                                                \
        SHOW(min((int)x, (int)K(-2)) ^ max(x, K(77u)))                                                                 \
        SHOW(as_ushort2(x).y + as_uchar4(x).y)                                                                         \
    }
enum { COUNT = 31 };

static __attribute__((always_inline)) void seen(uint *results, uint x, uint zero) BODY
static __attribute__((noinline)) void unseen(uint *results, uint x, uint zero) BODY

static __attribute__((always_inline)) uint differences(uint x, uint zero)
{
    uint folded[COUNT], computed[COUNT], wrong = 0;
    seen(folded, x, 0);
    unseen(computed, x + zero, zero);
    for (int i = 0; i < COUNT; i++)
        wrong |= (uint)(folded[i] != computed[i]) << i;
    return wrong;
}

kernel void identities(global uint *out, global const uint *in, uint zero)
{
    out[get_global_id(0)] = differences(in[get_global_id(0)], zero);
}

kernel void constants(global uint *out, uint zero)
{
    *out = differences(0, zero) | differences(0x80000000, zero) | differences(0xfffffff9, zero) |
           differences(0x12345678, zero) | differences(100, zero);
}
