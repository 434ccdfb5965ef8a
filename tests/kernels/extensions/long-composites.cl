// The table's initialiser does not fit one instruction.
//! options -w
//! case not-validated
//! tools 2026
//! targets opencl3.0+SPV_INTEL_long_composites
//! error --no-validate
//! case on
//! tools 2026
//! options --no-validate
//! targets opencl3.0+SPV_INTEL_long_composites
//! has OpExtension "SPV_INTEL_long_composites"
//! has OpConstantCompositeContinuedINTEL
//! case off
//! targets opencl
//! lacks Continued|long_composites
//! run k --global 4 uint[]:0,32768,65537,69999
//! expect 0 1, 2, 3, 4
//! modes default
// lavapipe takes minutes over so long an initialiser.
//! case vulkan
//! targets vulkan1.1
//! has OpTypeArray %\S+ %uint_4096
constant uint table[70000] = { [0 ... 69998] = 9, [0] = 1, [32768] = 2, [65537] = 3, [69999] = 4 };

kernel void k(global uint *p)
{
    p[get_global_id(0)] = table[p[get_global_id(0)]];
}
