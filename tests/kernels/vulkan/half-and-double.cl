// Halves and doubles as arguments, in printf and in group functions.
//! options -cl-std=CL3.0
//! targets vulkan1.3+all
//! run mix --global 4 --local 4  float4[4]  1.5  2.5  1,2,3
//! prints 1.50 1.0,2.0,3.0 0.1000000000 1.5,1.5
//! expect out 16, 16, 4, 4
#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void mix(global float4 *out, half h, double d, half3 v)
{
    if (get_global_id(0) == 0)
        printf("%.2f %.1v3hf %.10f %.1v2lf\n", h, v, 0.1 * (d - h), (double2)(h));
    out[get_global_id(0)] = (float4)((float)(work_group_reduce_add(h) + work_group_reduce_add(d)),
                                     (float)(sub_group_reduce_add(h) + sub_group_reduce_add(d)),
                                     (float)(work_group_broadcast(h, 1) + work_group_broadcast(d, 3)),
                                     (float)(sub_group_broadcast(h, 1) + sub_group_shuffle(d, 2)));
}
