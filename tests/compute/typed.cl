// For typed.c: every kind of member, and names that C++ reserves.
typedef struct { float x; uchar c[3]; } Inner;
typedef struct __attribute__((packed)) { char a; int b; } Packed;
enum Mode { FIRST, SECOND };
typedef float real;
typedef struct Tag {
    char class;
    float3 v;
    Inner grid[2][3];
    union { int i; float f; } u;
    enum Mode mode;
    real r;
    Packed packed;
    long wide;
    short far_off __attribute__((aligned(32)));
} Settings;
struct Cell { short s; int2 pair; };

kernel void gather(global int *out, Settings settings, global const struct Cell *cells, int4 new, enum Mode queue,
                   local int *scratch)
{
    scratch[0] = new.w + queue;
    int values[] = { settings.class, settings.v.z, settings.grid[1][2].c[2], settings.u.i, settings.mode, settings.r,
                     settings.packed.b, settings.wide >> 32, settings.far_off, cells[1].pair.y, scratch[0] };
    for (int i = 0; i < 11; i++)
        out[i] = values[i];
}

kernel void nothing(void) {}

#ifdef cl_khr_fp64
kernel void varying(global double *out, double value) { *out = value; }
#else
kernel void varying(global float *out, float value) { *out = value; }
#endif
