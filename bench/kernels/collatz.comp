#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Out { uint result[]; };
layout(push_constant) uniform Values { uint limit; };

void main()
{
    uint n = gl_GlobalInvocationID.x + 1, steps = 0, peaks = 0;
    while (n != 1 && steps < limit) {
        if ((n & 1) != 0 && n < 0x50000000) {
            n = 3 * n + 1;
            peaks++;
        } else {
            n >>= 1;
        }
        steps++;
    }
    result[gl_GlobalInvocationID.x] = steps << 16 | peaks;
}
