// The gravity that all bodies exert on each. A body's fourth lane is its mass.
//! run nbody --global 2048 --local 64  float4[2048]  float4[2048]:random(1,0,1)  int:2048
//! expect 0 source abs=0.1
kernel void nbody(global float4 *out, global const float4 *bodies, int count)
{
    float3 own = bodies[get_global_id(0)].xyz, pull = 0;
    for (int i = 0; i < count; i++) {
        float4 other = bodies[i];
        float3 apart = other.xyz - own;
        float nearness = rsqrt(dot(apart, apart) + 0.01f);
        pull += apart * (other.w * nearness * nearness * nearness);
    }
    out[get_global_id(0)] = (float4)(pull, 0);
}
