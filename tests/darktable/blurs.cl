// A convolution whose weights are an image: a sum of 25 positive products.
//! modes default
//! run convolve --global 48,32 --local 8,8  image2d(41x30,rgba,float):random(4,0,1)  image2d(5x5,r,float):random(5,0,0.08)
//!   image2d(41x30,rgba,float)  41 30 2
//! expect out source ulp=25
#include <kernels/blurs.cl>
