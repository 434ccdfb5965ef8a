// Kernels for mock_vulkan.c.
kernel void plain(global double *p)
{
    p[0] *= p[1];
}

__attribute__((noinline)) int total(int x)
{
    return sub_group_reduce_add(x);
}

kernel void summing(global int *p)
{
    p[0] = total(p[1]);
}

__attribute__((intel_reqd_sub_group_size(8))) kernel void narrow(global uint *p)
{
    p[0] = get_sub_group_local_id();
}

kernel void counting(global int *p)
{
    atomic_inc(p);
}

kernel void sharing(global float4 *p, local float4 *given)
{
    local float4 own[1024];
    size_t i = get_local_id(0);
    own[i] = given[i] = p[i];
    barrier(CLK_LOCAL_MEM_FENCE);
    p[i] = own[i + 1] + given[i + 2];
}

kernel void filtering(global float4 *out, image2d_t image, sampler_t sampler)
{
    *out = read_imagef(image, sampler, out->xy);
}

kernel void maths(global float4 *p, float x, float n)
{
    p[0] = (p[1] + 1) * p[2];
    p[3].x = fma(x, sin(x), n);
}
