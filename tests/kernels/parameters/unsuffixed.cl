// Where a target has no doubles, a default without a suffix is a float, as the literal would be.
//! options -w --parameter S=0.5
//! targets opencl1.2 vulkan1.1
//! modes default
//! run scale -DS=0.1  float[]:1
//! expect 0 0.1
kernel void scale(global float *data)
{
    data[0] *= S;
}
