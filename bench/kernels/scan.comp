#version 450
#define GROUP 256
layout(local_size_x = GROUP) in;
layout(binding = 0) buffer Out { uint result[]; };
layout(binding = 1) readonly buffer In { uint data[]; };
shared uint sums[2 * GROUP];

void main()
{
    uint id = gl_LocalInvocationID.x, from = 0;
    sums[id] = data[gl_GlobalInvocationID.x];
    for (uint reach = 1; reach < GROUP; reach *= 2) {
        barrier();
        uint sum = sums[from + id];
        if (id >= reach)
            sum += sums[from + id - reach];
        from = GROUP - from;
        sums[from + id] = sum;
    }
    result[gl_GlobalInvocationID.x] = sums[from + id];
}
