// Arguments of every width, structs by value and local memory, in and beyond Vulkan's 128 bytes of push constants.
//! run scalars  long[12]  -3  250  -300  65000  -70000  -5000000000  1.5  1,-2,3  -4,5  7,8,9
//! expect out -3, 250, -300, 65000, -70000, -5000000000, 3, -2, 3, -4, 5, 9
//! run wide  int[4]  7  1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,-16  1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,32  int[]:40  -9
//! expect out 7, -15, 33, 31
//! run structs --global 2  int[6]  uchar:1,2,3  char:-5,0,0,0,int:600,short:7,8,9,0
//! expect out 1, 595, 8, 2, 596, 9
//! run long_struct --global 3  uint[3]  uint[300]:step(0,3)  100
//! expect out 897, 1197, 1497
//! run locals --global 8 --local 4  float[8]  local:64  local:4  local:32
//! expect out 36, 25, 14, 3, 80, 69, 58, 47

kernel void scalars(global long *out, char a, uchar b, short c, ushort d, int e, long f, float g, char3 h, short2 i,
                    ulong3 j)
{
    long values[] = { a, b, c, d, e, f, (int)(2 * g), h.y, h.z, i.x, i.y, j.z };
    for (int k = 0; k < 12; k++)
        out[k] = values[k];
}

kernel void wide(global int *out, char first, long16 a, float16 b, constant int *in, short last)
{
    out[0] = first;
    out[1] = a.s0 + a.sf;
    out[2] = b.s0 + b.sf;
    out[3] = in[0] + last;
}

typedef struct {
    uchar bytes[3];
} Odd;

typedef struct {
    char c;
    int i;
    short s[3];
} Padded;

// Each work-item changes its own copy.
kernel void structs(global int *out, Odd odd, Padded padded)
{
    int id = get_global_id(0);
    padded.i += id;
    out[3 * id] = odd.bytes[id];
    out[3 * id + 1] = padded.c + padded.i;
    out[3 * id + 2] = padded.s[id + 1];
}

typedef struct {
    uint words[300];
} Long;

kernel void long_struct(global uint *out, Long value, uint step)
{
    out[get_global_id(0)] = value.words[299] + value.words[step * get_global_id(0)];
}

typedef struct {
    short tag;
    float value;
} Pair;

kernel void locals(global float *out, local float4 *vectors, local uchar *bytes, local Pair *pairs)
{
    int id = get_local_id(0);
    vectors[id] = (float4)(0, 0, 0, get_global_id(0));
    bytes[id] = 10 * get_global_id(0);
    pairs[id] = (Pair){ 1, 2 };
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = vectors[3 - id].w + bytes[3 - id] + pairs[3 - id].tag + pairs[3 - id].value;
}
