/* Cooperative groups: the grid's indices, blocks, tiles, and groups within a warp. */
#pragma once

#include "kiln/collectives.h"

#define __KILN_TILE_SIZES(row) row(64) row(128) row(256) row(512)
#define __KILN_TILE_BARRIER(size) \
    extern "C" __device__ void __kiln_barrier_of_##size(unsigned fences) __attribute__((convergent));
__KILN_TILE_SIZES(__KILN_TILE_BARRIER)

/* Waits for a tile of several warps. One of 1,024 threads or more is the block. */
__KILN_INLINE void __kiln_tile_sync(unsigned threads)
{
#define __KILN_TILE_CASE(size) \
    if (threads == size)       \
        return __kiln_barrier_of_##size(__KILN_SHARED_FENCE | __KILN_GLOBAL_FENCE);
    __KILN_TILE_SIZES(__KILN_TILE_CASE)
    __syncthreads();
}

namespace cooperative_groups {

/* A block, a tile or a coalesced group. */
class thread_group {
protected:
    enum : unsigned { __COALESCED = 0, __BLOCK = 1u << 31 };
    unsigned mask;  /* of a group within a warp */
    unsigned width; /* of a tile, or one of those two. It is mostly constant, so that the choices below fold. */

public:
    __KILN_INLINE thread_group(unsigned lanes, unsigned width) : mask(lanes), width(width) {}
    __KILN_INLINE unsigned __lanes() const { return mask; }
    __KILN_INLINE bool __is_coalesced() const { return width == __COALESCED; }
    /* The block's last tile may be short. */
    __KILN_INLINE unsigned num_threads() const
    {
        unsigned threads = blockDim.x * blockDim.y * blockDim.z;
        if (width == __BLOCK)
            return threads;
        return __is_coalesced() ? __popc(mask) : min(width, threads - (__kiln_thread_rank() & -width));
    }
    __KILN_INLINE unsigned size() const { return num_threads(); }
    __KILN_INLINE unsigned thread_rank() const
    {
        if (width == __BLOCK)
            return __kiln_thread_rank();
        return __is_coalesced() ? __popc(mask & __kiln_lanes_below()) : __kiln_thread_rank() & (width - 1);
    }
    __KILN_INLINE void sync() const { width <= 32 ? __syncwarp(mask) : __kiln_tile_sync(width); }
};

struct thread_block : thread_group {
    __KILN_INLINE thread_block() : thread_group(0, __BLOCK) {}
    static __KILN_INLINE void sync() { __syncthreads(); }
    static __KILN_INLINE unsigned thread_rank() { return __kiln_thread_rank(); }
    static __KILN_INLINE unsigned num_threads() { return blockDim.x * blockDim.y * blockDim.z; }
    static __KILN_INLINE unsigned size() { return num_threads(); }
    static __KILN_INLINE dim3 group_index() { return blockIdx; }
    static __KILN_INLINE dim3 thread_index() { return threadIdx; }
    static __KILN_INLINE dim3 dim_threads() { return blockDim; }
    static __KILN_INLINE dim3 group_dim() { return blockDim; }
};

__device__ void __kiln_grid_sync()
    __KILN_REFUSED("a barrier across the grid is not supported; split the kernel into two launches");

struct grid_group {
    typedef unsigned long long __count;
    static __KILN_INLINE void sync() { __kiln_grid_sync(); }
    static __KILN_INLINE __count num_blocks() { return __count(gridDim.x) * gridDim.y * gridDim.z; }
    static __KILN_INLINE __count block_rank()
    {
        return blockIdx.x + gridDim.x * (blockIdx.y + __count(gridDim.y) * blockIdx.z);
    }
    static __KILN_INLINE __count thread_rank() { return block_rank() * thread_block::size() + __kiln_thread_rank(); }
    static __KILN_INLINE __count num_threads() { return num_blocks() * thread_block::size(); }
    static __KILN_INLINE __count size() { return num_threads(); }
    static __KILN_INLINE dim3 block_index() { return blockIdx; }
    static __KILN_INLINE dim3 dim_blocks() { return gridDim; }
    static __KILN_INLINE dim3 group_dim() { return gridDim; }
};

/* What tiles and coalesced groups share. `Group` says how its ranks and the warp's lanes correspond. */
template <class Group> class __warp_group : public thread_group {
    unsigned parts, part;
    __KILN_INLINE const Group &self() const { return *static_cast<const Group *>(this); }

public:
    __KILN_INLINE __warp_group(unsigned lanes, unsigned width, unsigned parts, unsigned part)
        : thread_group(lanes, width), parts(parts), part(part) {}
    __KILN_INLINE unsigned meta_group_size() const { return parts; }
    __KILN_INLINE unsigned meta_group_rank() const { return part; }
    __KILN_INLINE void sync() const { __syncwarp(mask); }
    __KILN_INLINE int any(int predicate) const { return __any_sync(mask, predicate); }
    __KILN_INLINE int all(int predicate) const { return __all_sync(mask, predicate); }
    __KILN_INLINE unsigned ballot(int predicate) const { return self().__ranks(__ballot_sync(mask, predicate)); }
    template <class T> __KILN_INLINE T shfl(T value, unsigned rank) const
    {
        return __kiln_shuffle(mask, value, self().__lane(rank % self().size()));
    }
    template <class T> __KILN_INLINE T shfl_up(T value, unsigned delta) const
    {
        unsigned rank = self().thread_rank();
        return shfl(value, rank >= delta ? rank - delta : rank);
    }
    template <class T> __KILN_INLINE T shfl_down(T value, unsigned delta) const
    {
        unsigned rank = self().thread_rank();
        return shfl(value, delta < self().size() - rank ? rank + delta : rank);
    }
    template <class T> __KILN_INLINE unsigned match_any(T value) const
    {
        return self().__ranks(__match_any_sync(mask, value));
    }
    template <class T> __KILN_INLINE unsigned match_all(T value, int &all_match) const
    {
        return self().__ranks(__match_all_sync(mask, value, &all_match));
    }
};

/* The tile's type does not depend on its parent's. */
template <unsigned Size, bool IsWide = (Size > 32)> struct __tile : __warp_group<__tile<Size>> {
    static __KILN_INLINE unsigned __lane(unsigned rank) { return (__kiln_lane() & (32 - Size)) + rank; }
    static __KILN_INLINE unsigned __ranks(unsigned lanes) { return lanes >> __lane(0); }

    template <class Parent> __KILN_INLINE explicit __tile(const Parent &parent)
        : __warp_group<__tile>(~0u >> (32 - Size) << __lane(0), Size, (parent.size() + Size - 1) / Size,
                               parent.thread_rank() / Size) {}
    static __KILN_INLINE unsigned thread_rank() { return __kiln_thread_rank() % Size; }
    static __KILN_INLINE constexpr unsigned num_threads() { return Size; }
    static __KILN_INLINE constexpr unsigned size() { return Size; }
    template <class T> __KILN_INLINE T shfl_xor(T value, unsigned bits) const
    {
        return __shfl_xor_sync(this->mask, value, bits, Size);
    }
};

/* A word or more for each warp of the block, so that tiles need not take turns. */
template <class T> __KILN_INLINE __kiln_words<T> *__warp_slots()
{
    __shared__ __kiln_words<T> slots[32];
    return slots;
}

/* A tile of several warps. */
template <unsigned Size> class __tile<Size, true> : public thread_group {
    unsigned parts, part;

public:
    template <class Parent> __KILN_INLINE explicit __tile(const Parent &parent)
        : thread_group(0, Size), parts((parent.size() + Size - 1) / Size), part(parent.thread_rank() / Size) {}
    static __KILN_INLINE unsigned thread_rank() { return __kiln_thread_rank() % Size; }
    static __KILN_INLINE constexpr unsigned num_threads() { return Size; }
    static __KILN_INLINE constexpr unsigned size() { return Size; }
    static __KILN_INLINE void sync() { __kiln_tile_sync(Size); }
    __KILN_INLINE unsigned meta_group_size() const { return parts; }
    __KILN_INLINE unsigned meta_group_rank() const { return part; }

    /* That lane of each warp gives its value. Returns the one of the warp `first`, combined with those of the further
     * warps before `end`. */
    template <class T, class Combine>
    static __KILN_INLINE T __exchange(T value, unsigned lane, unsigned first, unsigned end, Combine combine)
    {
        __kiln_words<T> *slots = __warp_slots<T>() + __kiln_thread_rank() / Size * (Size / 32);
        if (__kiln_lane() == lane)
            __builtin_memcpy(&slots[thread_rank() / 32], &value, sizeof value);
        sync();
        __builtin_memcpy(&value, &slots[first], sizeof value);
        for (unsigned warp = first + 1; warp < end; warp++) {
            T next = value;
            __builtin_memcpy(&next, &slots[warp], sizeof next);
            value = combine(value, next);
        }
        sync();
        return value;
    }
    template <class T> static __KILN_INLINE T shfl(T value, unsigned rank)
    {
        unsigned warp = rank % Size / 32;
        return __exchange(value, rank % 32, warp, warp, [](T x, T) { return x; });
    }
    static __KILN_INLINE int any(int predicate)
    {
        return __exchange(__any_sync(~0u, predicate), 0, 0, Size / 32, [](int x, int y) { return x | y; });
    }
    static __KILN_INLINE int all(int predicate) { return !any(!predicate); }
    /* Partitions by a predicate or a label are for groups within a warp. */
    unsigned __lanes() const = delete;
};

template <unsigned Size, class Parent = void> struct thread_block_tile : __tile<Size> {
    static_assert(Size && Size <= 1024 && !(Size & (Size - 1)), "a tile's size must be a power of two, up to 1024");
    __KILN_INLINE thread_block_tile(const __tile<Size> &tile) : __tile<Size>(tile) {}
};

struct coalesced_group : __warp_group<coalesced_group> {
    __KILN_INLINE explicit coalesced_group(unsigned lanes, unsigned parts = 1, unsigned part = 0)
        : __warp_group(lanes, __COALESCED, parts, part) {}
    __KILN_INLINE unsigned __lane(unsigned rank) const
    {
        unsigned lane = 0;
        for (unsigned step = 16; step; step /= 2)
            lane += __popc(mask & ((1u << (lane + step)) - 1)) <= rank ? step : 0;
        return lane;
    }
    __KILN_INLINE unsigned __ranks(unsigned lanes) const
    {
        unsigned ranks = 0;
        for (; lanes; lanes &= lanes - 1)
            ranks |= 1u << __popc(mask & ((lanes & -lanes) - 1));
        return ranks;
    }
};

/* Tiles bring their own memory. */
template <unsigned MostThreads = 1024> struct block_tile_memory { char unused; };
template <unsigned MostThreads> __KILN_INLINE thread_block this_thread_block(block_tile_memory<MostThreads> &)
{
    return thread_block();
}
__KILN_INLINE thread_block this_thread_block() { return thread_block(); }
__KILN_INLINE grid_group this_grid() { return grid_group(); }
__KILN_INLINE coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }
__KILN_INLINE thread_block_tile<1> this_thread() { return __tile<1>(thread_block()); }

template <unsigned Size, class Parent> __KILN_INLINE thread_block_tile<Size> tiled_partition(const Parent &parent)
{
    return __tile<Size>(parent);
}

__KILN_INLINE coalesced_group tiled_partition(const coalesced_group &parent, unsigned size)
{
    unsigned part = parent.thread_rank() / size, count = parent.size();
    unsigned first = parent.__lane(part * size), last = parent.__lane(min(part * size + size, count) - 1);
    return coalesced_group(parent.__lanes() & ~0u << first & ~0u >> (31 - last), (count + size - 1) / size, part);
}

__KILN_INLINE thread_group tiled_partition(const thread_group &parent, unsigned size)
{
    if (parent.__is_coalesced())
        return tiled_partition(coalesced_group(parent.__lanes()), size);
    return thread_group(~0u >> (32 - size) << (__kiln_lane() & (32 - size)), size);
}

template <class Group> __KILN_INLINE coalesced_group binary_partition(const Group &parent, bool predicate)
{
    unsigned present = __ballot_sync(parent.__lanes(), 1), set = __ballot_sync(parent.__lanes(), predicate);
    unsigned others = present & ~set;
    return coalesced_group(predicate ? set : others, !!set + !!others, predicate && others);
}

template <class Group, class Label> __KILN_INLINE coalesced_group labeled_partition(const Group &parent, Label label)
{
    unsigned same = __match_any_sync(parent.__lanes(), label), first = same & -same;
    unsigned firsts = __ballot_sync(parent.__lanes(), first == 1u << __kiln_lane());
    return coalesced_group(same, __popc(firsts), __popc(firsts & (first - 1)));
}

template <class Group> __KILN_INLINE void sync(const Group &group) { group.sync(); }

/* ---- Reductions and scans ---- */

#define __KILN_OPERATOR(name, combined)                                 \
    template <class T> struct name {                                    \
        __KILN_INLINE T operator()(T x, T y) const { return combined; } \
    };
__KILN_OPERATOR(plus, x + y) __KILN_OPERATOR(less, y < x ? y : x) __KILN_OPERATOR(greater, x < y ? y : x)
__KILN_OPERATOR(bit_and, x & y) __KILN_OPERATOR(bit_or, x | y) __KILN_OPERATOR(bit_xor, x ^ y)

template <unsigned Size, class T, class Combine>
__KILN_INLINE auto reduce(const __tile<Size, false> &tile, T value, Combine combine) -> decltype(combine(value, value))
{
    decltype(combine(value, value)) result = value;
    for (unsigned bit = Size / 2; bit; bit /= 2)
        result = combine(result, __kiln_shuffle(tile.__lanes(), result, __kiln_lane() ^ bit));
    return result;
}

template <unsigned Size, class T, class Combine>
__KILN_INLINE auto reduce(const __tile<Size, true> &tile, T value, Combine combine) -> decltype(combine(value, value))
{
    return tile.__exchange(reduce(__tile<32>(tile), value, combine), 0, 0, Size / 32, combine);
}

template <class T, class Combine> __KILN_INLINE T reduce(const coalesced_group &group, T value, Combine combine)
{
    return __kiln_reduce(group.__lanes(), value, combine);
}

template <class Group, class T, class Combine = plus<T>>
__KILN_INLINE T inclusive_scan(const __warp_group<Group> &group, T value, Combine combine = Combine())
{
    return __kiln_scan(group.__lanes(), value, combine);
}

template <class Group, class T, class Combine = plus<T>>
__KILN_INLINE T exclusive_scan(const __warp_group<Group> &group, T value, Combine combine = Combine())
{
    T before = group.shfl_up(inclusive_scan(group, value, combine), 1);
    return group.thread_rank() ? before : T();
}

template <unsigned Size, class T, class Combine = plus<T>>
__KILN_INLINE T inclusive_scan(const __tile<Size, true> &tile, T value, Combine combine = Combine())
{
    unsigned warp = tile.thread_rank() / 32;
    T in_warp = __kiln_scan(~0u, value, combine), before = tile.__exchange(in_warp, 31, 0, warp, combine);
    return warp ? combine(before, in_warp) : in_warp;
}

template <unsigned Size, class T, class Combine = plus<T>>
__KILN_INLINE T exclusive_scan(const __tile<Size, true> &tile, T value, Combine combine = Combine())
{
    unsigned warp = tile.thread_rank() / 32;
    T in_warp = __kiln_scan(~0u, value, combine), before = tile.__exchange(in_warp, 31, 0, warp, combine);
    in_warp = __shfl_up_sync(~0u, in_warp, 1);
    if (!__kiln_lane())
        return warp ? before : T();
    return warp ? combine(before, in_warp) : in_warp;
}

} // namespace cooperative_groups
