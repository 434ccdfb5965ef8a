// An address from the host cannot be set beside that of a descriptor. Whether it is null can always be told.
//! options -cl-std=CL2.0
//! case difference
//! options -DRESULT=span.end-data
//! targets vulkan1.3+all
//! error host-address-compared.cl:23:.*addressing=physical
//! case comparison
//! options -DRESULT=data+1<span.end
//! targets vulkan1.3+all
//! error host-address-compared.cl:23:.*addressing=physical
//! case default
//! options -DRESULT=span.end-data
//! targets vulkan1.1+auto
//! has PhysicalStorageBuffer
//! case alone
//! options -DRESULT=!span.end+(span.end-span.start)+!data
//! targets vulkan1.1+auto
//! lacks PhysicalStorageBuffer
typedef struct { global uint *start, *end; } Span;

kernel void measure(global long *out, global uint *data, Span span)
{
    *out = RESULT;
}
