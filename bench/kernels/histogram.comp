#version 450
layout(local_size_x = 256) in;
layout(binding = 0) buffer Out { uint result[]; };
layout(binding = 1) readonly buffer In { uint data[]; };
layout(push_constant) uniform Values { uint count; };
shared uint bins[256];

void main()
{
    uint id = gl_LocalInvocationID.x;
    bins[id] = 0;
    barrier();
    for (uint i = gl_GlobalInvocationID.x; i < count; i += gl_NumWorkGroups.x * gl_WorkGroupSize.x) {
        uint word = data[i];
        for (int shift = 0; shift < 32; shift += 8)
            atomicAdd(bins[word >> shift & 255], 1);
    }
    barrier();
    atomicAdd(result[id], bins[id]);
}
