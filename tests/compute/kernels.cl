// For interface.c.
kernel void add(global int *data, int amount)
{
    data[get_global_id(0)] += amount;
}

kernel void sum_groups(global int *sums, global const int *data, local int *scratch)
{
    scratch[get_local_id(0)] = data[get_global_id(0)];
    barrier(CLK_LOCAL_MEM_FENCE);
    int sum = 0;
    for (size_t i = 0; i < get_local_size(0); i++)
        sum += scratch[i];
    if (get_local_id(0) == 0)
        sums[get_group_id(0)] = sum;
}

kernel void mirror(write_only image2d_t to, read_only image2d_t from, sampler_t sampler)
{
    int2 at = (int2)(get_global_id(0), get_global_id(1));
    write_imageui(to, at, read_imageui(from, sampler, (int2)(get_image_width(from) - 1 - at.x, at.y)));
}

kernel void greet(int number)
{
    printf("hello %d\n", number);
}

kernel void halve(global float *data)
{
    *data *= 0.5f;
}
