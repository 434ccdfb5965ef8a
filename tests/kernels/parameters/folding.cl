// What kiln does for a constant, it leaves the driver a way to do for a parameter: unrolling, and small powers.
//! options --parameter TURNS=3 --parameter POWER=2.0f
//! modes default
//! case values
//! run series  float[4]  3
//! expect 0 9, 9, 27, 3 ulp=16
//! run series -DTURNS=4 -DPOWER=3  float[4]  3
//! expect 0 27, 27, 81, 6 ulp=16
//! run series -DTURNS=40 -DPOWER=0.5  float[4]  4
//! expect 0 2, 2, 0x1p80, 780 ulp=16
//! case hint
//! targets opencl
//! has OpLoopMerge .* Unroll
kernel void series(global float *out, float x)
{
    float sum = 0;
    for (int i = TURNS - 1; i > 0; i--)
        sum += i;
    vstore2(pow((float2)x, POWER), 0, out);
    out[2] = pown(x, TURNS);
    out[3] = sum;
}
