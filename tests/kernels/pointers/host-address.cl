// Only a device address can come from the host.
//! options -cl-std=CL2.0
//! case descriptor
//! targets vulkan1.3+all
//! error host-address.cl:11:.*addressing=physical
//! case physical
//! targets vulkan1.3+all,addressing=physical
//! has PhysicalStorageBuffer
kernel void follow(global uint *global *list)
{
    **list = 1;
}
