// What kernels.cl imports.
typedef struct {
    int whole;
    float parts[3];
} Record;

constant int primes[] = { 2, 3, 5, 7 };

int offset(void);

void fill(global float *out, Record record)
{
    out[0] = record.whole + record.parts[2] + offset();
}

Record make(const int *whole)
{
    return (Record){ *whole, { 0.5f, 0.25f, 0.125f } };
}
