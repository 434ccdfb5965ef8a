// The integer builtins on every pair of edge values. The hashes come from exact arithmetic.
//! targets vulkan1.1 vulkan1.3+all
//! modes default
//! case char
//! options -DT=char -DU=uchar
//! run builtins --global 144 ulong[144]
//! expect out hash 405e9bc1
//! case ushort
//! options -DT=ushort -DU=ushort
//! run builtins --global 144 ulong[144]
//! expect out hash b8d86a12
//! case int
//! options -DT=int -DU=uint
//! run builtins --global 144 ulong[144]
//! expect out hash 03e8f6c9
//! case long
//! options -DT=long -DU=ulong
//! run builtins --global 144 ulong[144]
//! expect out hash 7aa471a3
//! case ulong
//! options -DT=ulong -DU=ulong
//! run builtins --global 144 ulong[144]
//! expect out hash f4117ad6

#define TOP ((U)1 << (8 * sizeof(T) - 1))
constant U edges[12] = { 0, 1, 2, 7, TOP - 1, TOP, TOP + 1, (U)-1, (U)-2, TOP / 3, (U)0x9e3779b97f4a7c15, TOP >> 5 };

kernel void builtins(global ulong *out)
{
    uint item = get_global_id(0);
    T x = edges[item / 12], y = edges[item % 12], z = edges[item * 5 % 11];
    T divisor = y == 0 || y == (T)-1 ? 3 : y;
    U results[] = {
        abs((T)(x | 1)), abs_diff(x, y), add_sat(x, y), sub_sat(x, y), hadd(x, y), rhadd(x, y),
        clamp(x, min(y, z), max(y, z)), clz(x), popcount(x), mul_hi(x, y), mad_sat(x, y, z), rotate(x, y),
        x / divisor, x % divisor, x / 8, x % 8,
    };
    ulong hash = 0;
    for (uint i = 0; i < sizeof results / sizeof *results; i++)
        hash = (hash ^ hash >> 29) * 0x100000001b3 + results[i];
    out[item] = hash;
}
