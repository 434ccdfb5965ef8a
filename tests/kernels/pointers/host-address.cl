// Only a device address can come from the host: in a buffer, in a struct or as an integer.
//! options -cl-std=CL2.0
//! case in-buffer
//! options -DARGUMENT=InBuffer -DADDRESS=given->address
//! targets vulkan1.3+all
//! error host-address.cl:30:.*addressing=physical
//! case in-struct
//! options -DARGUMENT=Holder -DADDRESS=given.address
//! targets vulkan1.3+all
//! error host-address.cl:30:.*addressing=physical
//! case in-large-struct
//! options -DARGUMENT=Large -DADDRESS=given.held[get_global_id(0)].address
//! targets vulkan1.3+all
//! error host-address.cl:30:.*addressing=physical
//! case integer
//! options -DARGUMENT=ulong -DADDRESS=(given+4)
//! targets vulkan1.3+all
//! error host-address.cl:30:.*addressing=physical
//! case default
//! options -DARGUMENT=Holder -DADDRESS=given.address
//! targets vulkan1.1+auto
//! has OpStore.*Aligned
typedef struct { global uint *address; } Holder;
typedef struct { Holder held[200]; } Large;
typedef global Holder *InBuffer;

kernel void follow(ARGUMENT given, global uint *other)
{
    global uint *volatile own = other;
    *(global uint *)ADDRESS = *own;
}
