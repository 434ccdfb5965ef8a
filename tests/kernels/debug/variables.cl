// Variables of every kind, under -g. tests/cli/test_debug.py stops at the lines that end in a comment.
//! options -g
//! run variables  int[1]  7
//! expect out 219
//! case opencl
//! targets opencl
//! has ExtInstImport "OpenCL.DebugInfo.100"
//! has DebugTypeMember
//! has DebugGlobalVariable
//! case vulkan
//! targets vulkan
//! has ExtInstImport "NonSemantic.Shader.DebugInfo.100"
//! has DebugFunctionDefinition
//! has DebugLine
//! case lines
//! options -gline-tables-only
//! has OpLine
//! lacks DebugInfo
typedef struct {
    int count;
    float weight;
    char tag;
} Item;

struct Node {
    global struct Node *next;
    int value;
};

enum Colour { RED, GREEN = 5, BLUE = -2 };

constant int table[3] = { 10, 20, 30 };

int scale(int value, int factor)
{
    int product = value * factor;
    return product + 1; // in a callee
}

int weigh(Item item)
{
    return item.count * item.weight; // by value
}

kernel void variables(global int *out, int seed)
{
    local int tile[4];
    size_t id = get_global_id(0);
    int scalar = seed + 35;
    Item item = { seed * 2, 1.5f, 'x' };
    float4 lanes = (float4)(1, 2, 3, seed);
    int grid[2][3] = { { 1, 2, 3 }, { 4, 5, seed } };
    enum Colour colour = GREEN;
    struct Node node = { 0, 9 };
    int *address = &scalar;
    tile[id] = table[seed % 3];
    for (int i = 0; i < 2; i++) {
        int seed = grid[i][2];
        *address += seed; // in a block
    }
    out[0] = scale(scalar, 3) + weigh(item) + lanes.w + colour + node.value + tile[id]; // in the kernel
}
