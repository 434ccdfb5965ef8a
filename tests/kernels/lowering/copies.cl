// memcpy, memmove and memset, with sizes that are short, long, zero, and known only at run time.
//! run moves uchar[]:0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23 5 0
//! expect bytes 0,1,0,1,2,3,4,7, 10,11,12,13,14,13,14,15, 16,16,17,18,20,21,22,23
kernel void moves(global uchar *bytes, uint size, uint none)
{
    __builtin_memmove(bytes + 2, bytes, size);
    __builtin_memmove(bytes + 8, bytes + 10, size);
    __builtin_memmove(bytes + 17, bytes + 16, 3);
    __builtin_memmove(bytes + 21, bytes + 20, none);
    __builtin_memcpy(bytes + 22, bytes, 0);
}

// The two arguments are one buffer.
//! run aliased uint[]:1,2,3,4,5,6 alias(0) 4
//! expect to 1,1,2,3,4,6
kernel void aliased(global uint *to, global const uint *from, uint count)
{
    __builtin_memmove(to + 1, from, count * 4);
}

//! run fills uint[100] 0xab 6
//! expect out[0] 0xabababab, 0x0707abab, 0x07070707
//! expect out[96] 0x07070707, 0, 0xababab, 0
kernel void fills(global uint *out, int byte, uint size)
{
    uint own[97];
    __builtin_memset(own, 7, sizeof own);
    __builtin_memset(own, byte, size);
    __builtin_memcpy(out, own, sizeof own);
    __builtin_memset(out + 98, byte, 3);
}
