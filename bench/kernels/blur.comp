#version 450
#extension GL_EXT_shader_8bit_storage : require
layout(local_size_x = 64, local_size_y = 4) in;
layout(binding = 0) buffer Out { uint8_t result[]; };
layout(binding = 1) readonly buffer In { uint8_t pixels[]; };
layout(push_constant) uniform Values { int width, height; };

void main()
{
    int x = int(gl_GlobalInvocationID.x), y = int(gl_GlobalInvocationID.y), sum = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++) {
            int weight = (dx == 0 ? 2 : 1) * (dy == 0 ? 2 : 1);
            sum += weight * int(uint(pixels[clamp(y + dy, 0, height - 1) * width + clamp(x + dx, 0, width - 1)]));
        }
    result[y * width + x] = uint8_t(uint((sum + 8) >> 4));
}
