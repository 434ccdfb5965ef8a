// Only native_ functions and the fast-math options get GLSL's weaker instructions.
//! targets vulkan1.1
//! modes default
//! run approximate  float[16]  0.5  -2  3
//! expect out 0.4794255, 0.8775826, 0.5463025, 1.6487213, 1.4142136, 3.1622777, -0.6931472, -1, -0.30103, 0.125,
//!   1.4142136, 0.7071068, -8, 2.0615528, 0.2425356, 2 abs=0.001
//! case exact
//! options -DNAMED(name)=name
//! lacks OpExtInst \S+ \S+ (Sin|Cos|Tan|Exp2?|Log2?|Pow|Length)\b
//! case no-wide-types
//! options -DNAMED(name)=name
//! targets vulkan1.3+all
//! lacks OpCapability (Int64|Float64)
//! case half
//! options -DNAMED(name)=half_##name
//! case native
//! options -DNAMED(name)=native_##name
//! has OpExtInst \S+ \S+ Sin
//! case relaxed
//! options -DNAMED(name)=name -cl-fast-relaxed-math
//! has OpExtInst \S+ \S+ Sin
//! has OpExtInst \S+ \S+ Length

kernel void approximate(global float *out, float x, float y, float z)
{
    out[0] = NAMED(sin)(x);
    out[1] = NAMED(cos)(x);
    out[2] = NAMED(tan)(x);
    out[3] = NAMED(exp)(x);
    out[4] = NAMED(exp2)(x);
    out[5] = NAMED(exp10)(x);
    out[6] = NAMED(log)(x);
    out[7] = NAMED(log2)(x);
    out[8] = NAMED(log10)(x);
    out[9] = NAMED(powr)(x, z);
    out[10] = NAMED(rsqrt)(x);
    out[11] = NAMED(sqrt)(x);
    out[12] = pow(y, z);
    out[13] = length((float2)(x, y));
    out[14] = fast_normalize((float2)(x, y)).x;
    out[15] = fma(x, y, z);
}
