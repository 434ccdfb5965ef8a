// Eratosthenes' sieve. Each work-group crosses out the composites of one segment, a bit each, and counts the rest.
#include "segment.h"

#define WORDS (SEGMENT_NUMBERS / 32)

static void cross_out(local uint *crossed, uint offset)
{
    atomic_or(&crossed[offset / 32], 1u << offset % 32);
}

kernel __attribute__((reqd_work_group_size(SEGMENT_WORKERS, 1, 1)))
void sieve(global uint *total, global const uint *small_primes, uint small_count, uint limit)
{
    local uint crossed[WORDS];
    uint worker = get_local_id(0), first = get_group_id(0) * SEGMENT_NUMBERS;
    uint length = min(limit - first, (uint)SEGMENT_NUMBERS);
    for (uint word = worker; word < WORDS; word += SEGMENT_WORKERS)
        crossed[word] = first == 0 && word == 0 ? 3 : 0; // 0 and 1 are not prime
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint i = worker; i < small_count; i += SEGMENT_WORKERS) {
        uint prime = small_primes[i], square = prime * prime;
        for (uint offset = square >= first ? square - first : (prime - first % prime) % prime; offset < length;
             offset += prime)
            cross_out(crossed, offset);
    }
    for (uint offset = length + worker; offset < SEGMENT_NUMBERS; offset += SEGMENT_WORKERS)
        cross_out(crossed, offset);
    barrier(CLK_LOCAL_MEM_FENCE);

    uint count = 0;
    for (uint word = worker; word < WORDS; word += SEGMENT_WORKERS)
        count += popcount(~crossed[word]);
    atomic_add(total, count);
}
