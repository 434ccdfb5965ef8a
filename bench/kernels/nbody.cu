// nbody.cl in CUDA.
__global__ void nbody(float4 *out, const float4 *bodies, int count)
{
    unsigned id = blockIdx.x * blockDim.x + threadIdx.x;
    float4 own = bodies[id];
    float3 pull = make_float3(0, 0, 0);
    for (int i = 0; i < count; i++) {
        float4 other = bodies[i];
        float3 apart = make_float3(other.x - own.x, other.y - own.y, other.z - own.z);
        float nearness = rsqrtf(apart.x * apart.x + apart.y * apart.y + apart.z * apart.z + 0.01f);
        float strength = other.w * nearness * nearness * nearness;
        pull.x += apart.x * strength;
        pull.y += apart.y * strength;
        pull.z += apart.z * strength;
    }
    out[id] = make_float4(pull.x, pull.y, pull.z, 0);
}
