// A series whose terms lie in a private array: only a known count lets the array stay in registers.
//! run series -DTERMS=6 -DPOWER=2.0f --global 131072 --local 64  float[131072]  float[131072]:random(1,0,1)
//! expect 0 source abs=1e-4
kernel void series(global float *out, global const float *in)
{
    float terms[16], x = in[get_global_id(0)], sum = 0;
    for (int i = 0; i < TERMS; i++)
        terms[i] = i ? terms[i - 1] * x / i : 1;
    for (int i = TERMS - 1; i >= 0; i--)
        sum += terms[i];
    out[get_global_id(0)] = pow(sum, POWER);
}
