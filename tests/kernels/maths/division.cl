// Vulkan leaves a remainder of negative operands undefined, and a quotient by a huge divisor too.
//! case remainders
//! run remainders  int4[2]  long[2]  -7,7,-7,-2147483648  3,-3,-3,7
//! expect out -1, 1, -1, -2,  -1, 1, -1, 0
//! expect wide -2, -1
//! case no-remainder-instruction
//! targets vulkan
//! lacks OpS(Rem|Mod)
//! case quotients
//! run quotients  float4[1]  0x1.8p127,-0x1p100,6,1  0x1p127,0x1p127,3,inf
//! expect out 1.5, -0x1p-27, 2, 0 ulp=2
//! case correctly-rounded
//! options -cl-fp32-correctly-rounded-divide-sqrt
//! targets vulkan
//! run rounded --global 4096  float2[4096]  float2[4096]:random(1)
//! expect out source

kernel void remainders(global int4 *out, global long *wide, int4 x, int4 y)
{
    out[0] = x % y;
    out[1] = convert_int4(convert_char4(x) % convert_char4(y));
    wide[0] = x.w * 8L % y.w;
    wide[1] = x.x % 2L;
}

kernel void quotients(global float4 *out, float4 x, float4 y)
{
    *out = x / y;
}

kernel void rounded(global float2 *out, global const float2 *in)
{
    float2 x = in[get_global_id(0)];
    out[get_global_id(0)] = (float2)(x.x / x.y, sqrt(x.x));
}
