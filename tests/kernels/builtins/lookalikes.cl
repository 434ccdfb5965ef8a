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
//! case long-vector
//! options -DNAME=normalize -DTYPE=float8
//! error undefined function.*normalize
//! case short-vector
//! options -DNAME=cross -DTYPE=float2 -DPAIR
//! error undefined function.*cross
//! case scalar
//! options -DNAME=dot -DTYPE=int -DPAIR
//! error undefined function.*dot
#ifdef PAIR
#define EACH(x) x, x
#else
#define EACH(x) x
#endif
__attribute__((overloadable)) TYPE NAME(EACH(TYPE));

kernel void call(global TYPE *data)
{
    *data = NAME(EACH(*data));
}
