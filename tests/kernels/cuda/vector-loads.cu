// The members of an aligned vector are loaded in one piece, unless a store may come between them.
//! run gather float[4] float[]:1,2,3,4,5,6,7,8 int[]:10,20,30,40 1
//! expect out 8765, 70, 321, 0
//! run overwrite int[]:1,2,3,4 alias(0)
//! expect out 1, 6, 3, 4
//! case values
//! case form
//! modes default
//! has OpLoad %v4float
//! has OpLoad %v2uint
__global__ void gather(float *out, const float4 *fours, const int2 *pairs, int index)
{
    float4 whole = fours[index];
    int2 pair = pairs[index];
    out[0] = whole.x + 10 * whole.y + 100 * whole.z + 1000 * whole.w;
    out[1] = pair.x + pair.y;
    out[2] = fours->x + 100 * fours->z + 10 * fours->y;
}

__global__ void overwrite(int *out, const int2 *pair)
{
    int first = pair->x;
    out[1] = 5;
    out[1] = first + pair->y;
}
