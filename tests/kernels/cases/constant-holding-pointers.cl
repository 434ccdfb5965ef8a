// Program-scope constants holding pointers: into arrays, to strings, to each other and null.
//! run test --global 64 --local 16  uint[1024]  uint[1024]:step(12345,2654435761)
//! expect out hash 34ff4dda
typedef struct stage { constant char *name; constant ushort *gains; constant struct stage *then; } stage;
constant ushort gains[6] = {3, 50, 700, 9000, 11, 13};
constant stage finish = {"finish", gains + 4, 0};
constant stage middle = {"mid", &gains[1], &finish};
constant stage starts[2] = {{"left", gains, &middle}, {"right side", gains + 2, &finish}};
constant stage *constant entries[3] = {&starts[1], &middle, starts};
kernel void test(global uint *out, global const uint *in) {
  uint g = get_global_id(0);
  global uint *o = out + g * 16;
  uint x = in[g], n = 0;
  for (constant stage *s = entries[(x >> 12) % 3]; s; s = s->then) {
    uint h = s->gains[(x >> (20 + n)) & 1];
    for (constant char *c = s->name; *c; c++)
      h = h * 33 + (uint)*c;
    o[n++] = h;
  }
}
