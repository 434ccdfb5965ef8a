// A uniform test is made twice, and only one of the two guards barriers. Work-items part ways before or after it.
// LLVM threads the second test, which shows on PoCL in the translation.
//! targets opencl
//! case barrier-first
//! run barrier_first --global 8 --local 8 uint[8] 255
//! expect out 2600264755,0,741441865,0,1096819856,0,2179478682,0
//! run barrier_first --global 8 --local 8 uint[8] 11
//! expect out 0,0,0,0,0,0,0,0
//! run barrier_first --global 8 --local 8 uint[8] 228
//! expect out 0,418127673,0,0,0,0,0,781596687
//! run barrier_first --global 8 --local 8 uint[8] 27
//! expect out 0,0,0,0,0,0,0,0
kernel void barrier_first(global uint *out, uint n) {
    local uint shared[8];
    uint item = get_local_id(0), a = item * 0x9e3779b9u + n, b = item * 0x85ebca6bu;
    if (n >> 2 & 1) {
        shared[item] = a + b + item; barrier(CLK_LOCAL_MEM_FENCE); b = shared[7 - item]; barrier(CLK_LOCAL_MEM_FENCE);
        b = 3069545823u;
        b = (a ^ b >> 7) * 3868795119u;
    }
    if (n >> 2 & 1) {
        if (b >> 0 & 1) {
            for (uint i = 0, count = a >> 4 & 3; i < count; i++) {
                a = (a ^ b >> 7) * 2202685919u;
                out[item] = out[item] * 232310921u + a;
            }
        }
        for (uint i = 0, count = a >> 2 & 3; i < count; i++) {
            a = 102931493u;
            if (b >> 6 & 1) {
                if (b >> 4 & 1) {
                    break;
                }
            }
            a = 4261804591u;
        }
    }
}

//! case barrier-last
//! run barrier_last --global 8 --local 8 uint[8] 255
//! expect out 1341026669,557906451,4069753529,3286633311,2503513093,436766763,937272657,399552038
//! run barrier_last --global 8 --local 8 uint[8] 144
//! expect out 0,0,0,0,0,0,0,0
//! run barrier_last --global 8 --local 8 uint[8] 46
//! expect out 0,0,0,0,0,0,0,0
//! run barrier_last --global 8 --local 8 uint[8] 213
//! expect out 160100175,3671947253,2832009837,2105706817,1322586599,539466381,4051313459,3757228718
kernel void barrier_last(global uint *out, uint n) {
    local uint shared[8];
    uint item = get_local_id(0), a = item * 0x9e3779b9u + n, b = item * 0x85ebca6bu;
    if (n >> 2 & 1) {
        if (n >> 0 & 1) {
            out[item] = out[item] * 4114718539u + a;
            out[item] = out[item] * 3811778963u + b;
        }
    }
    if (b >> 2 & 1) {
        if (a >> 2 & 1) {
            a = (a ^ b >> 7) * 2586295101u;
            if (n >> 6 & 1) {
                out[item] = out[item] * 1107556245u + a;
                b = (a ^ b >> 7) * 167725249u;
                a = (a ^ b >> 7) * 1467976443u;
            }
        }
    }
    if (n >> 6 & 1) {
        shared[item] = a + b + item; barrier(CLK_LOCAL_MEM_FENCE); a = shared[7 - item]; barrier(CLK_LOCAL_MEM_FENCE);
    }
}
