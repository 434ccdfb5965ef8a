// The kernels that host.c launches.
#ifdef PIPES
typedef struct {
    char tag;
    float2 value;
} Packet;

kernel void produce(global float *out, write_only pipe Packet sink)
{
    Packet packet = { 1, (float2)(get_local_id(0), 10) };
    reserve_id_t all = work_group_reserve_write_pipe(sink, get_local_size(0));
    if (is_valid_reserve_id(all) && !is_valid_reserve_id(CLK_NULL_RESERVE_ID)) {
        write_pipe(sink, all, get_local_id(0), &packet);
        work_group_commit_write_pipe(sink, all);
    }
    if (!get_local_id(0))
        out[0] = write_pipe(sink, &packet) + get_pipe_max_packets(sink);
}

kernel void consume(global float *out, read_only pipe Packet source)
{
    Packet packet;
    out[1] = get_pipe_num_packets(source);
    reserve_id_t two = reserve_read_pipe(source, 2);
    read_pipe(source, two, 1, &packet);
    commit_read_pipe(source, two);
    out[2] = packet.value.x;
    while (!read_pipe(source, &packet))
        out[3] += packet.tag * packet.value.x + packet.value.y;
}
#else
typedef struct {
    int whole;
    float parts[3];
} Record;

extern constant int primes[4];
void fill(global float *out, Record record);
Record make(const int *whole);

int offset(void)
{
    return 100;
}

kernel void linked(global float *out)
{
    int whole = 20;
    fill(out, make(&whole));
    out[1] = primes[3 + get_global_id(0)];
}
#endif
