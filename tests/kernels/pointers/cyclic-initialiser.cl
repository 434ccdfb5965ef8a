// Constants that point to each other in a ring. On OpenCL an initialiser can name only what is already defined.
//! case opencl
//! targets opencl
//! error cyclic-initialiser.cl:.*leads back to its own variable
//! case vulkan
//! targets vulkan
//! run walk --global 4 uint[4]
//! expect out 10, 20, 10, 20
typedef struct Node {
    constant struct Node *next;
    uint value;
} Node;

extern constant Node odd;
constant Node even = { &odd, 10 };
constant Node odd = { &even, 20 };

kernel void walk(global uint *out)
{
    constant Node *node = &even;
    for (uint i = 0; i < get_global_id(0); i++)
        node = node->next;
    out[get_global_id(0)] = node->value;
}
