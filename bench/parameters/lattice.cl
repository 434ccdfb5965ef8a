// Diffusion on a periodic grid, whose sizes are parameters: remainders, quotients and a branch that is never taken.
//! run lattice -DNX=100u -DNY=60u -DNZ=40u -DOMEGA=1.25f -DFORCED=0 --global 240000 --local 64  float[240000]
//!     float[240000]:random(1,0,1)
//! expect 0 source abs=1e-5
kernel void lattice(global float *out, global const float *in)
{
    uint n = get_global_id(0), x = n % NX, y = n / NX % NY, z = n / (NX * NY);
    float sum = in[(x + 1) % NX + (y + z * NY) * NX] + in[(x + NX - 1) % NX + (y + z * NY) * NX] +
                in[x + ((y + 1) % NY + z * NY) * NX] + in[x + ((y + NY - 1) % NY + z * NY) * NX] +
                in[x + (y + (z + 1) % NZ * NY) * NX] + in[x + (y + (z + NZ - 1) % NZ * NY) * NX];
    if (FORCED)
        sum += sin(in[n]);
    out[n] = in[n] + (sum / 6 - in[n]) / OMEGA;
}
