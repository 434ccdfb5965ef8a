// Prefix sums within each work-group, after Hillis and Steele.
//! run scan --global 262144 --local 256  uint[262144]  uint[262144]:random(1,0,99)
//! expect 0 source
#define GROUP 256

kernel void scan(global uint *out, global const uint *in)
{
    local uint sums[2 * GROUP];
    uint id = get_local_id(0), from = 0;
    sums[id] = in[get_global_id(0)];
    for (uint reach = 1; reach < GROUP; reach *= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        uint sum = sums[from + id];
        if (id >= reach)
            sum += sums[from + id - reach];
        from = GROUP - from;
        sums[from + id] = sum;
    }
    out[get_global_id(0)] = sums[from + id];
}
