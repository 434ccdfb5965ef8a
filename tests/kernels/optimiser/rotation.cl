// Loops whose test moves to their end on Vulkan: with no turn, nested, in a row, left early, and with swapped values.
//! run loops --global 4  int[16]  int[]:3,1,4,1,5,9,2,6  0 0
//! expect out source
//! run loops --global 4  int[16]  int[]:3,1,4,1,5,9,2,6  1 2
//! expect out source
//! run loops --global 4  int[16]  int[]:3,1,4,1,5,9,2,6  5 3
//! expect out source
kernel void loops(global int *out, global const int *in, int rows, int columns)
{
    int id = get_global_id(0), sum = id, i, a = 1, b = id;
    for (i = 0; i < rows; i++)
        for (int j = 0; j < columns; j++)
            sum = 3 * sum + in[i + j];
    out[4 * id] = sum + i;
    for (; i < rows + columns; i++) {
        int kept = a;
        a = b;
        b = kept;
    }
    out[4 * id + 1] = 10 * a + b;
    global const int *next = in;
    for (i = 0; i < rows; i++) {
        if (*next++ == id + 1)
            break;
        if (i & 1)
            continue;
        sum++;
    }
    out[4 * id + 2] = 100 * i + sum + *next;
    for (size_t left = get_global_size(0); left > 1; left /= 2)
        out[4 * id + 3] += left;
}
