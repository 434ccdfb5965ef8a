// Calls that do not fit the grammar, and instructions that no call can stand for.
//! targets opencl
//! case few
//! options -DNAME=__spirv_IAdd -DPARAMETERS=int -DARGUMENTS=x
//! error spirv-misuse.cl:30:.*__spirv_IAdd is given too few arguments
//! case many
//! options -DNAME=__spirv_Not -DPARAMETERS=int,int -DARGUMENTS=x,x
//! error __spirv_Not is given too many arguments
//! case types
//! options -DNAME=__spirv_IAdd -DPARAMETERS=int,float -DARGUMENTS=x,x
//! error the types of this call do not fit __spirv_IAdd
//! case literal
//! options -DNAME=__spirv_GroupIAdd -DPARAMETERS=int,int,int -DARGUMENTS=2,x,x
//! error argument 2 of __spirv_GroupIAdd must be an integer constant
//! case enumerant
//! options -DNAME=__spirv_GroupIAdd -DPARAMETERS=int,int,int -DARGUMENTS=2,99,x
//! error 99 is no valid operand of __spirv_GroupIAdd
//! case extended
//! options -DNAME=__spirv_ocl_sin -DPARAMETERS=int -DARGUMENTS=x
//! error the types of this call do not fit __spirv_ocl_sin
//! case index
//! options -DNAME=__spirv_CompositeExtract -DPARAMETERS=int2,int -DARGUMENTS=x,2
//! error the types of this call do not fit __spirv_CompositeExtract
//! case structure
//! options -DNAME=__spirv_ReturnValue -DPARAMETERS=int -DARGUMENTS=x
//! error __spirv_ReturnValue
__attribute__((overloadable)) int NAME(PARAMETERS);
kernel void call(global int *out, int x)
{
    *out = NAME(ARGUMENTS);
}
