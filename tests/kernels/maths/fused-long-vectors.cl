// No driver here has VK_KHR_shader_fma.
//! tools 2026
//! targets vulkan1.3+all+shaderFmaFloat32+shaderFmaFloat64
//! has OpFmaKHR %v4float
//! has OpFmaKHR %v4double
kernel void fused(global float8 *p, global double16 *q)
{
    p[0] = fma(p[0], p[1], p[2]);
    q[0] = fma(q[0], q[1], q[2]);
}
