#version 450
layout(local_size_x = 64, local_size_y = 4) in;
layout(binding = 0) buffer Out { float result[]; };
layout(binding = 1) readonly buffer In { float grid[]; };
layout(push_constant) uniform Values { int width, height; };

void main()
{
    int x = int(gl_GlobalInvocationID.x), y = int(gl_GlobalInvocationID.y), at = y * width + x;
    if (x == 0 || y == 0 || x == width - 1 || y == height - 1)
        result[at] = grid[at];
    else
        result[at] = 0.6 * grid[at] + 0.1 * (grid[at - 1] + grid[at + 1] + grid[at - width] + grid[at + width]);
}
