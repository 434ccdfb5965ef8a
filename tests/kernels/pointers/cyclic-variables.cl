// Program-scope variables may point at themselves and at each other, and keep what a launch changes.
//! options -cl-std=CL3.0
//! run walk --global 2 int[6] 0
//! expect out 1, 2, 7
//! run walk int[3] 1
//! expect out 1, 2, 7
//! run walk int[3] 0
//! expect out 1, 1, 7
struct node {
    int value;
    global struct node *next;
};

extern global struct node second;
global struct node first = { 1, &second }, second = { 2, &first }, ring[2] = { { 6, &ring[1] }, { 7, &ring[0] } };

kernel void walk(global int *out, int relink)
{
    out += 3 * get_global_id(0);
    out[0] = first.next->next->value;
    out[1] = second.next->next->value;
    out[2] = ring[1].next->next->value;
    if (relink)
        first.next = &first;
}
