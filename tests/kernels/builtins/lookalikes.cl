// A function that only resembles a builtin is the program's own, and must be defined.
//! targets opencl
//! case prefix
//! options -DNAME=convert_colour -DTYPE=float4
//! error convert_colour
//! case suffix
//! options -DNAME=vload5 -DTYPE=float
//! error vload5
//! case signature
//! options -DNAME=sin -DTYPE=int
//! error sin
__attribute__((overloadable)) TYPE NAME(TYPE x);

kernel void call(global TYPE *data)
{
    *data = NAME(*data);
}
