// A self-referential struct in local memory, kept sorted through a pointer to a pointer.
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash 47a71cc5
typedef struct cell { uint value; local struct cell *rest; } cell;
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  local cell pool[16][7];
  local cell *mine = pool[get_local_id(0)];
  mine[6].rest = 0;
  for (uint i = 0; i < 6; i++) {
    mine[i].value = in[g + 67 * i];
    local cell *local *link = &mine[6].rest;
    while (*link && (*link)->value < mine[i].value)
      link = &(*link)->rest;
    mine[i].rest = *link;
    *link = &mine[i];
  }
  uint n = 0;
  for (local cell *c = mine[6].rest; c; c = c->rest)
    o[n++] = c->value;
  o[15] = n;
}
