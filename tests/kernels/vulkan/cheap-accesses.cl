// Forms of access that cost a GPU several times what they need to unless they are lowered with care.
//! case chosen-buffer
//! options -DCHOSEN
//! run k --global 2  int[2]  int[]:1,2,3,4  int[]:10,20,30,40
//! expect out 39, 43
//! case one-branch
//! options -DCHOSEN
//! targets vulkan1.1
//! lacks (?s)OpBranchConditional.*OpBranchConditional.*OpBranchConditional
//! case only-written-buffers-are-coherent
//! options -DFENCE
//! targets vulkan1.1
//! has (?s)(Coherent.*){2}
//! lacks (?s)(Coherent.*){3}
//! has NonWritable
//! case unaligned-vector
//! options -DVLOAD
//! run k --global 2  float[9]  float[]:1,2,3,4,5,6,7,8,9
//! expect out 0, 4, 6, 8, 10, 12, 14, 16, 18
//! case one-load-through-an-address
//! options -DVLOAD
//! targets vulkan1.3+all,addressing=physical
//! has OpLoad %v4float \S+ Aligned 4
//! case one-last-store
//! options -DLAST
//! targets vulkan1.1
//! has NonWritable
//! case two-stores
//! options -DLAST -DTWO
//! targets vulkan1.1
//! run k  int[]:1,2  alias(0)
//! expect out 2, 1
//! lacks NonWritable
//! case long-private-bytes
//! options -DBYTES
//! run k --global 2  int[2]  4097
//! expect out 3, 0
#ifdef CHOSEN
// The store comes between two runs of loads, and may be to either buffer.
kernel void k(global int *out, global int *a, global int *b)
{
    uint i = get_global_id(0);
    global const int *p = (i ? a : b) + 2 * i;
    int before = p[0] + p[1];
    a[3 * i] = 33;
    b[3 * i] = -1;
    out[i] = before + p[0] + p[1] - 10 * (1 - i);
}
#elif defined FENCE
kernel void k(global float *out, global const float *may_be_out, global const float *restrict in)
{
    uint i = get_global_id(0);
    out[i] = in[i];
    barrier(CLK_GLOBAL_MEM_FENCE);
    out[i + 64] = may_be_out[i ^ 1];
}
#elif defined LAST
kernel void k(global int *out, global const int *in)
{
    int first = in[0];
    out[0] = in[1];
#ifdef TWO
    out[get_global_size(0)] = first;
#endif
}
#elif defined VLOAD
kernel void k(global float *out, global const float *in)
{
    vstore4(vload4(get_global_id(0), in + 1) * 2, get_global_id(0), out + 1);
}
#else
kernel void k(global int *out, int n)
{
    uchar bytes[8192] = { 0 };
    bytes[n] = 3;
    out[get_global_id(0)] = bytes[4097 + get_global_id(0)];
}
#endif
