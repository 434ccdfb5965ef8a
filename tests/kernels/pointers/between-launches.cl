// Pointers that one launch leaves in memory, and that another follows with its arguments in another order.
//! options -cl-std=CL2.0
//! case list
//! options -DLIST
//! bundle
//! run link  long[8]  int[6]
//! run sum  kept(1)  kept(0)
//! expect data[0] 46, 4
//! case copied
//! options -DCOPIED
//! bundle
//! run link  long[8]  int[6]
//! run sum  kept(1)  kept(0)
//! expect data[0] 46, 4
//! case integer
//! options -DINTEGER
//! bundle
//! run link  long[8]  int[6]
//! run sum  kept(1)  kept(0)
//! expect data[0] 46, 4
//! case variable
//! options -DVARIABLE
//! bundle
//! run link  long[8]  int[6]
//! run sum  kept(1)  kept(0)
//! expect data[0] 46, 4
//! case writer-alone
//! targets vulkan1.1+auto
//! has PhysicalStorageBuffer64
//! case descriptors
//! options -DLIST
//! targets vulkan1.1 vulkan1.1+auto,addressing=descriptor
//! error between-launches.cl:\d+:.*addressing=physical
typedef struct Node {
    global struct Node *next;
    global int *data;
} Node;

#ifdef VARIABLE
global int *global last;
#endif

kernel void link(global Node *nodes, global int *data)
{
    for (int i = 0; i < 4; i++) {
        data[2 + i] = 10 + i;
#ifdef VARIABLE
        last = data + 2 + i;
#else
        nodes[i] = (Node){ i < 3 ? nodes + i + 1 : 0, data + 2 + i };
#endif
    }
}

kernel void sum(global int *data, global Node *nodes)
{
#if defined LIST
    for (global Node *node = nodes; node && data[1] < 9; node = node->next, data[1]++)
        data[0] += *node->data;
#elif defined COPIED
    Node copies[5] = { { nodes, data } };
    __builtin_memcpy(copies + 1, nodes, 4 * sizeof *nodes);
    while (data[1] < 4)
        data[0] += *copies[++data[1]].data;
#elif defined INTEGER
    for (; data[1] < 4; data[1]++)
        data[0] += *(global int *)(((global ulong *)nodes)[1] + 4 * data[1]);
#elif defined VARIABLE
    for (; data[1] < 4; data[1]++)
        data[0] += last[-data[1]];
#endif
}
