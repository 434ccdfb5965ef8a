// Raw sensor data in a Bayer pattern, through tiles in local memory.
// The first has a division, of 2.5 ULP on each side, and a product.
//! modes default
//! run green_equilibration_lavg --global 48,32 --local 8,8  image2d(41x30,r,float):random(6,0.3,0.7)
//!   image2d(41x30,r,float)  41 30 0x94949494 0 0 0.2  local:576
//! expect out source ulp=6
// The second only adds, and scales by powers of two, so it is exact.
//! run ppg_demosaic_redblue --global 48,32 --local 8,8  image2d(41x30,rgba,float):random(7,0.3,0.7)
//!   image2d(41x30,rgba,float)  41 30 0x94949494  local:1600
//! expect out source
#include <kernels/demosaic_ppg.cl>
