// vload_half and vstore_half without cl_khr_fp16, in several address spaces and rounding modes (little-endian).
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash 5a20e8c2
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  local ushort staged[16][4] __attribute__((aligned(8)));
  uint l = get_local_id(0), x = in[g];
  float f = (float)((int)(x >> 17) - 16384) + 0.25f;
  global half *h = (global half *)o;
  vstore_half_rte(f, 0, h);
  vstore_half_rtz(f, 1, h);
  vstore_half_rtp(f, 2, h);
  vstore_half_rtn(f, 3, h);
  float4 exact = convert_float4(vload4(g, in) >> 22) * 0.125f;
  vstore_half4(exact, 0, (local half *)staged[l]);
  barrier(CLK_LOCAL_MEM_FENCE);
  float3 back = vload_half3(0, (local const half *)staged[15 - l]);
  vstore3(as_uint3(back), 0, o + 4);
  vstore_half3(back.zyx, 1, (global half *)(o + 8));
  ushort normal = (ushort)((x >> 16 & 0xbfff) | 0x0400);
  o[12] = as_uint(vload_half(0, (const half *)&normal));
}
