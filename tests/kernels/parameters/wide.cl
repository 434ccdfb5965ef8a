// Parameters of 64 bits are set whole.
//! options --parameter L=5L --parameter UL=0xffffffffffffffff --parameter D=0.5
//! targets opencl vulkan1.3+all
//! modes default
//! run wide  long[2]  double[1]  3
//! expect whole 15, -2
//! expect real 1.5
//! run wide -DL=-4294967297 -DUL=18446744073709551613ul -DD=1e300  long[2]  double[1]  2
//! expect whole -8589934594, -4
//! expect real 2e300
kernel void wide(global long *whole, global double *real, int x)
{
    whole[0] = L * x;
    whole[1] = UL - 1;
    real[0] = D * x;
}
