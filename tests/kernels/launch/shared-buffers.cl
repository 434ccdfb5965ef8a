// Arguments that are part of another's buffer, or the buffer of an earlier launch.
//! modes default

//! case offset
//! run add  int[66]:step(0,1)  alias(0,256)
//! expect to[0] 64, 66, 2

//! case kept
//! run add  int[]:1,2  int[66]:step(10,10)
//! run add  kept(1)  kept(0)
//! expect to[0] 21, 42, 30
//! expect from 11, 22
//! run add  kept(0)  alias(0,256)
//! expect to[0] 671, 702, 30

//! case same-address
//! targets opencl vulkan1.3+all,addressing=physical
//! run locate  long[1]  int[4]
//! run locate  kept(0)  kept(1)
//! expect place 0
kernel void add(global int *to, global const int *from)
{
    to[0] += from[0];
    to[1] += from[1];
}

kernel void locate(global long *place, global int *data)
{
    *place ^= (long)data;
}
