// usage: primes LIMIT
//
// Counts the primes below LIMIT on the best OpenCL or Vulkan device. The bundle is linked in.
#include <kiln/compute.h>

#include <charconv>
#include <cstring>
#include <iostream>
#include <stdexcept>
#include <vector>

#include "segment.h"
#include "sieve_kfb.h"

namespace
{

// 2, and the other primes whose squares are below the limit.
std::vector<uint32_t> small_primes(uint32_t limit)
{
    std::vector<uint32_t> primes{ 2 };
    for (uint64_t candidate = 3; candidate * candidate < limit; candidate += 2) {
        size_t i = 0;
        while (i < primes.size() && candidate % primes[i])
            i++;
        if (i == primes.size())
            primes.push_back(uint32_t(candidate));
    }
    return primes;
}

uint32_t count_primes(uint32_t limit)
{
    KilnBundle *bundle = nullptr;
    KilnQueue *queue = nullptr;
    KilnError error;
    uint32_t count = 0;
    std::vector<uint32_t> primes = small_primes(limit);
    bool failed = kiln_bundle_open_memory(sieve_kfb, sieve_kfb_size, &bundle, &error) ||
                  kiln_queue_open(&bundle, 1, nullptr, &queue, &error);
    if (!failed) {
        KilnBuffer *total = kiln_buffer_create(queue, sizeof count, nullptr);
        KilnBuffer *table = kiln_buffer_create(queue, primes.size() * sizeof primes[0], primes.data());
        size_t segments = limit / SEGMENT_NUMBERS + 1;
        sieve_launch(queue, kiln_range(segments * SEGMENT_WORKERS), total, table, uint32_t(primes.size()), limit);
        kiln_read(queue, total, 0, sizeof count, &count);
        failed = kiln_wait(queue, &error);
    }
    kiln_queue_close(queue);
    kiln_bundle_close(bundle);
    if (failed)
        throw std::runtime_error(error.message);
    return count;
}

} // namespace

int main(int argc, char **argv)
{
    uint32_t limit = 0;
    const char *text = argc == 2 ? argv[1] : "", *end = text + std::strlen(text);
    if (auto parsed = std::from_chars(text, end, limit); parsed.ec != std::errc() || parsed.ptr != end) {
        std::cerr << "usage: primes LIMIT    (below 2^32)\n";
        return 2;
    }
    try {
        std::cout << count_primes(limit) << " primes below " << limit << '\n';
    } catch (const std::exception &error) {
        std::cerr << "primes: " << error.what() << '\n';
        return 1;
    }
}
