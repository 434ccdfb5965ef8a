// What the options and attributes of a kernel leave in its module.
//! targets opencl
//! modes default
//! case information
//! options -cl-kernel-arg-info
//! has OpName %\w+ "colours"
//! has OpString "kernel_arg_type.described.Colour\*,uint\*,ushort,"
//! has OpString "kernel_arg_type_qual.described.restrict const,volatile,,"
//! has FuncParamAttr NoAlias
//! has OpStore .* Volatile
//! has LocalSize 2 1 1
//! case lines
//! options -g
//! has OpLine %\w+ 29
//! run described --global 2 --local 2  float4[]:1,2,3,4,5,6,7,8  uint[1]  1
//! expect count 6
//! case narrow
//! targets opencl3.0+all,bits=32 opencl1.2,bits=32
//! has Physical32
//! lacks Int64
//! case pointers
//! warning incompatible pointer types
typedef float4 Colour;

__attribute__((reqd_work_group_size(2, 1, 1))) kernel void described(global const Colour *restrict colours,
                                                                     global volatile uint *count, ushort index)
{
    global const float *lanes = colours + index;
    *count = lanes[1];
}
