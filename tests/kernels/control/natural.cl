// Ordinary loops and branches keep their shape on Vulkan: no flag is needed, so no bool passes through a phi.
//! run loops --global 16 --local 16  int[16]  int[32]:random(1,0,9)
//! expect out source
//! run choices --global 16 --local 16  int[16]  int[32]:random(2,0,9)
//! expect out source
//! case results
//! case shape
//! targets vulkan1.1
//! modes default
//! lacks OpPhi %bool
//! has OpLoopMerge .* Unroll
//! has OpLoopMerge .* DontUnroll
kernel void loops(global int *out, global const int *in)
{
    int id = get_global_id(0), sum = 0;
    if (id == 3)
        return;
    for (int i = 0; i < id; i++) {
        if (in[i] > 2) {
            if (in[i + 1] == 7)
                continue;
            sum += in[i + 2];
        }
        if (in[i] == 9) {
            sum -= in[id];
            break;
        }
        __attribute__((opencl_unroll_hint))
        for (int j = 0; j < 3; j++)
            sum += in[i + j];
        if (sum > 100) {
            out[id] = -sum;
            return;
        }
    }
    int k = id;
    __attribute__((opencl_unroll_hint(1)))
    do
        sum += in[k];
    while (--k > 0);
    out[id] = sum;
}

kernel void choices(global int *out, global const int *in)
{
    int id = get_global_id(0), x = in[id];
    for (int i = 0; i < 4; i++) {
        switch (in[id + i]) {
        case 0:
        case 1:
            x += in[i];
            break;
        case 2:
            continue;
        case 3:
            break;
        default:
            x ^= in[id + 1];
        }
        x *= 3;
    }
    if (x > 200)
        x = in[1];
    else if ((x > 100 && id != 5) || x == id)
        x += in[2];
    else if (x & 1)
        x -= in[3];
    out[id] = x + 1;
}
