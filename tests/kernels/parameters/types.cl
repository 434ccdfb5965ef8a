// A parameter has the type of its default, whatever the spelling of the value that it is given.
//! options --parameter I=3 --parameter U=3u --parameter F=0.5f --parameter B=true --parameter UNUSED=1
//! modes O0 default
//! run types  int[3]  float[2]  7
//! expect whole 2, 1431655763, 10
//! expect real 0.25, 3.5
//! run types -DI=-2 -DU=0xfffffff0 -DF=3 -DB=false -DUNUSED=2  int[3]  float[2]  7
//! expect whole -3, 1, 20
//! expect real 1.5, 21
//! run types -DI=(-2147483648) -DF=-0x1.8p-1f -DB=1  int[3]  float[2]  7
//! expect whole 0, 1431655763, 10
//! expect real -0.375, -5.25
//! case targets
//! case source
//! options --embed-source
//! bundle opencl1.2
//! modes default
//! case default
//! bundle
//! modes default
kernel void types(global int *whole, global float *real, int x)
{
    whole[0] = x / I;
    whole[1] = -x / U;
    whole[2] = B ? 10 : 20;
    real[0] = F / 2;
    real[1] = x * F;
}
