// Values on which a driver's own builtin is wrong.
//! targets opencl vulkan-all
//! run saturate int2[]:2,3,2072095113,-800006911,1268297776,-1904507809 long[]:0x4000000000000000,2,-9
//! expect ints[0] 2147483647, -2147483648
//! expect longs[0] 0x7ffffffffffffff7
//! run steps float[]:nan,1,2,3 float[]:1,nan,1,3
//! expect x 1, 1, 0, 1
kernel void saturate(global int2 *ints, global long *longs)
{
    ints[0] = mad_sat(ints[0], ints[1], ints[2]);
    longs[0] = mad_sat(longs[0], longs[1], longs[2]);
}

kernel void steps(global const float4 *edge, global float4 *x)
{
    *x = step(*edge, *x);
}
