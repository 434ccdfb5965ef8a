// Tetrahedral interpolation in a table of 5x5x5 colours: a sum of 4 positive products, whose weights are differences.
//! modes default
//! run lut3d_tetrahedral --global 48,32 --local 8,8  image2d(41x30,rgba,float):random(8,-0.1,1.1)
//!   image2d(41x30,rgba,float)  41 30  float[375]:random(9,0.25,1)  5
//! expect out source ulp=8
#include <kernels/lut3d.cl>
