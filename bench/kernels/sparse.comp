#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Out { float result[]; };
layout(binding = 1) readonly buffer Columns { int columns[]; };
layout(binding = 2) readonly buffer Entries { float values[]; };
layout(binding = 3) readonly buffer X { float x[]; };
layout(push_constant) uniform Values { int width; };

void main()
{
    int row = int(gl_GlobalInvocationID.x);
    float sum = 0;
    for (int i = row * width; i < (row + 1) * width; i++) {
        if (columns[i] < 0)
            break;
        sum += values[i] * x[columns[i]];
    }
    result[row] = sum;
}
