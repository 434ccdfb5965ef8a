// A sum for each work-group: a strided loop, then a tree in local memory.
//! run reduction --global 131072 --local 128  float[1024]  float[1048576]:random(1,0,1)  uint:1048576
//! expect 0 source abs=1e-2
kernel void reduction(global float *out, global const float *in, uint count)
{
    local float sums[128];
    uint id = get_local_id(0);
    float sum = 0;
    for (uint i = get_global_id(0); i < count; i += get_global_size(0))
        sum += in[i];
    sums[id] = sum;
    for (uint reach = get_local_size(0) / 2; reach > 0; reach /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (id < reach)
            sums[id] += sums[id + reach];
    }
    if (id == 0)
        out[get_group_id(0)] = sums[0];
}
