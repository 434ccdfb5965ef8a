// Local memory, barriers and clamped reads. A sum of 7 positive products is within 7 ULP whether or not it is fused.
//! modes default
//! run sharpen_hblur --global 48,30 --local 16,1  image2d(41x30,rgba,float):random(1,0,100)  image2d(41x30,rgba,float)
//!   float[]:0.03,0.11,0.22,0.28,0.22,0.11,0.03  3 41 30 16  local:88
//! expect out source ulp=7
//! run sharpen_mix --global 48,32 --local 8,8  image2d(41x30,rgba,float):random(2,60,100)
//!   image2d(41x30,rgba,float):random(3,70,90)  image2d(41x30,rgba,float)  41 30 0.7 2.5
//! expect out source ulp=2
#include <kernels/sharpen.cl>
