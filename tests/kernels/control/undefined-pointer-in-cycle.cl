// Reduced from a random kernel. A generic pointer has no value on one way into a loop with two entries. Intel's CPU
// runtime crashed on the translation.
//! targets opencl
//! options -w -cl-std=CL3.0
//! run tangle --global 8 --local 4 uint[16]
//!   uint[192]:step(329275607,953158529) uint[16]:step(329275607,953158529)
//!   local:256 uint:329275607 ulong:18260842989541660498 alias(1,0) alias(1,256)
//! expect 0 3073288219,1675581378,2045267364,2645548711,3803575014,4276675762,2916548907,357997808,0,0,0,0,0,0,0,0
//! expect 1 hash 8435ae64
typedef int __attribute__((may_alias)) any_int;
typedef long __attribute__((may_alias)) any_long;
typedef short __attribute__((may_alias)) any_short;
typedef uchar __attribute__((may_alias)) any_uchar;
typedef ulong __attribute__((may_alias)) any_ulong;
typedef ushort __attribute__((may_alias)) any_ushort;
__attribute__((noinline)) int is_given(void global *p) { return p != 0; }
kernel void tangle(uint global *out, any_long global *data, any_ushort constant *inputs, uint4 local *scratch, uint uniform, ulong wide, any_uchar global *first, any_uchar global *second) {
    int fuel = 6;
    int item = get_global_id(0), lane = get_local_id(0);
    uint hash = (uint)item * 0x9e3779b9U + uniform;
    any_long global *mine = data + 32 + item * 8;
    any_short global *second_slice = ((any_short global *)((any_uchar global *)second + 0 + item * 64));
    long local tile[32] __attribute__((aligned(16)));
    any_long local *near = tile + lane * 8;
    for (int k = 0; k < 8; k++) near[k] = ((any_long global *)mine)[k ^ 1];
    ulong own[8] __attribute__((aligned(16)));
    for (int k = 0; k < 8; k++) own[k] = ((any_ulong global *)mine)[k ^ 1];
    any_long generic * v2 = ((((any_long local *)&near[5]) == ((any_long local *)&near[7])) ? ((any_long generic *)&mine[6]) : ((any_long generic *)&near[(((uchar)second_slice[11]) % 8)]));
    ulong v3 = ((ulong)uniform);
    uint v4[2] = {((uint)0xff000000U), ((uint)0x4U)};
    any_ulong generic * v6 = ((any_ulong generic *)(own + (((ushort)0xb874U) % 8)));
    ulong local copies[4];
    copies[lane] = v3;
    switch ((char)(((uint)0x0U) % 6 * ((uint)0x1U) + ((uint)0x0U))) {
        case ((char)0x0U): {
            switch ((long)(((ulong)hash) % 6 * ((ulong)0x5c2a8e2f60d8078dUL) + ((ulong)0x0UL))) {
                case ((long)0x147faa8e228816a7UL): {
                    switch ((long)(((ulong)0x5b502f81d81917feUL) % 6 * ((ulong)0xb97bc89fbdccc619UL) + ((ulong)0x0UL))) {
                        case ((long)0xe5ef227ef7331864UL): {
                            label9:;
                        }
                    }
                }
            }
            if (((((int)v4[(((ulong)0x1fffffffffUL) % 2)]) & 4) != 0) && fuel-- > 0) goto label17;
            switch ((int)(((uint)second_slice[5]) % 6 * ((uint)0x74ea5965U) + ((uint)0xcda73920U))) {
                case ((int)0x163af819U): {
                    v2 = (((((uchar)(*v6)) > ((uchar)((ulong)item))) && ! ((((int)hash) & 64) != 0)) ? (((((int)hash) & 4) != 0) ? ((any_long generic *)(mine + 6)) : ((any_long generic *)&mine[(((ulong)mine[7]) % 8)])) : ((any_long generic *)(near + 1)));
                }
            }
        }
    }
    while (fuel-- > 0 && (((any_long global *)(mine + 2)) == ((any_long global *)(mine + 3)))) {
        if (((((int)((ulong)item)) & 1) != 0) && fuel-- > 0) goto label9;
        label17:;
    }
    { hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)((any_int global *)mine)[11]; if (is_given(first)) ((any_int global *)((any_uchar global *)first + 256 + item * 64))[11] ^= ((int)(((int)copies[lane]) & ((int)(*v2)))); else hash++; hash = (hash ^ hash >> 15) * 16777619 + 1 * (uint)((any_int global *)mine)[11]; }
    out[item] = hash;
}
