// Builtins on vectors of each length, with scalars among their arguments and second results in each address space.
//! run lanes --global 8  float[256]  float[128]:random(1,0.1,9)
//! expect out source ulp=20
//! run pairs --global 8  float4[40]  int4[16]  float4[16]:random(2,-50,50)
//! expect out source ulp=8
//! expect integers source
//! run common --global 8  float4[80]  float4[24]:random(3,-2,2)
//! expect out source ulp=8 abs=1e-6

kernel void lanes(global float *out, global const float *in)
{
    size_t i = get_global_id(0);
    float16 x = vload16(i, in);
    out += 32 * i;
    vstore16(sqrt(x), 0, out);
    vstore8(ldexp(x.lo, 3), 2, out);
    vstore3(pown(x.s012, (int3)(2, -3, 5)), 8, out);
    vstore2(atan2(x.s34, x.s56), 0, out + 27);
    vstore3(convert_float3(ilogb(x.s789)), 0, out + 29);
}

kernel void pairs(global float4 *out, global int4 *integers, global const float4 *in)
{
    size_t i = get_global_id(0);
    float4 x = in[2 * i], y = in[2 * i + 1], cosine;
    local float4 wholes[8];
    out += 5 * i;
    out[0] = sincos(x, &cosine);
    out[1] = cosine;
    out[2] = fract(x, &wholes[i]);
    out[3] = wholes[i] + frexp(y, &integers[2 * i]);
    int4 quotient;
    out[4] = remquo(x, y, &quotient);
    integers[2 * i + 1] = quotient % 8;
}

kernel void common(global float4 *out, global const float4 *in)
{
    size_t i = get_global_id(0);
    float4 x = in[3 * i], y = in[3 * i + 1], z = in[3 * i + 2];
    out += 10 * i;
    out[0] = clamp(x, -1.0f, 0.5f);
    out[1] = mix(x, y, 0.25f);
    out[2] = step(0.3f, x) + step(y, z);
    out[3] = smoothstep(-1.0f, 1.5f, x);
    out[4] = cross(x, y);
    out[5] = (float4)(cross(x.xyz, z.xyz), dot(x, y));
    out[6] = normalize(x);
    out[7] = (float4)(length(x.x), length(x.xy), distance(x.xyz, y.xyz), distance(x, z));
    out[8] = bitselect(x, y, (float4)(-0.0f)) + copysign(y, z) * fabs(x);
    out[9] = mad(x, y, z) + max(x, y) - min(y, 0.5f);
}
