// The first work-item of a group keeps its linear id where all of them skip a loop or a barrier.
//! options -cl-std=CL2.0
//! run skipped_loop --global 8 --local 4 uint[12] 0
//! expect out 100, 101, 102, 103, 100, 101, 102, 103, 0, 0, 0, 0
//! run skipped_loop --global 2,2,2 --local 2,1,2 --offset 3,4,5 uint[12] 0
//! expect out 100, 101, 100, 101, 100, 101, 100, 101, 0, 0, 0, 0
//! run skipped_barrier --global 2,4 --local 2,2 uint[16] 0
//! expect out 1, 2, 11, 12, 1, 2, 11, 12, 0, 0, 0, 0, 0, 0, 0, 0
kernel void skipped_loop(global uint *out, uint count)
{
    uint value = get_local_id(0) + 100;
    for (uint i = 0; i < count; i++)
        value = value * value + i;
    out[get_global_linear_id()] = value;
}

kernel void skipped_barrier(global uint *out, uint waits)
{
    if (waits) {
        out[8 + get_local_id(0) + 2 * get_global_id(1)] = 1;
        barrier(CLK_GLOBAL_MEM_FENCE);
    }
    out[get_global_linear_id()] = 10 * get_local_id(1) + get_local_id(0) + 1;
}
