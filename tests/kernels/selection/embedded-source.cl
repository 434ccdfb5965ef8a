// A driver that takes no SPIR-V gets the embedded source, with its options; the others never do.
//! options --embed-source -DFACTOR=3
//! bundle opencl3.0
//! selects intel 0
//! selects pocl 0
//! selects pocl3 1
//! run scale --global 2  int[]:5,-7
//! expect data 15, -21
kernel void scale(global int *data)
{
    data[get_global_id(0)] *= FACTOR;
}
