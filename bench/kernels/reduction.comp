#version 450
layout(local_size_x = 128) in;
layout(binding = 0) buffer Out { float result[]; };
layout(binding = 1) readonly buffer In { float data[]; };
layout(push_constant) uniform Values { uint count; };
shared float sums[128];

void main()
{
    uint id = gl_LocalInvocationID.x;
    float sum = 0;
    for (uint i = gl_GlobalInvocationID.x; i < count; i += gl_NumWorkGroups.x * gl_WorkGroupSize.x)
        sum += data[i];
    sums[id] = sum;
    for (uint reach = gl_WorkGroupSize.x / 2; reach > 0; reach /= 2) {
        barrier();
        if (id < reach)
            sums[id] += sums[id + reach];
    }
    if (id == 0)
        result[gl_WorkGroupID.x] = sums[0];
}
