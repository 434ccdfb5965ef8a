// Only a device address can come from the host.
//! case descriptor
//! targets vulkan1.3+all
//! error host-address.cl:10:.*addressing=physical
//! case physical
//! targets vulkan1.3+all,addressing=physical
//! has PhysicalStorageBuffer
kernel void follow(global uint *global *list)
{
    **list = 1;
}
