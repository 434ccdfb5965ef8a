/* Barriers that count, and the warp functions that take several shuffles or votes. */
#pragma once

/* The counter is cleared before any thread adds to it, and read before any thread can clear it again. */
__KILN_INLINE int __syncthreads_count(int predicate)
{
    __shared__ int counter;
    counter = 0; /* by all, since any one thread may have returned */
    __syncthreads();
    if (predicate)
        __scoped_atomic_fetch_add(&counter, 1, __ATOMIC_RELAXED, __MEMORY_SCOPE_WRKGRP);
    __kiln_barrier(__KILN_SHARED_FENCE);
    int count = counter;
    __kiln_barrier(__KILN_SHARED_FENCE);
    return count;
}
__KILN_INLINE int __syncthreads_or(int predicate) { return __syncthreads_count(predicate) != 0; }
__KILN_INLINE int __syncthreads_and(int predicate) { return __syncthreads_count(!predicate) == 0; }

__KILN_INLINE unsigned __kiln_lanes_below() { return (1u << __kiln_lane()) - 1; }

/* One vote for each bit. */
template <class T> __KILN_INLINE unsigned __match_any_sync(unsigned mask, T value)
{
    __kiln_words<T> words = {};
    __builtin_memcpy(&words, &value, sizeof value);
    unsigned same = __kiln_warp_ballot(mask, 1);
    for (unsigned bit = 0; bit < 8 * sizeof value; bit++) {
        bool is_set = words.word[bit / 32] >> bit % 32 & 1;
        unsigned set = __kiln_warp_ballot(mask, is_set);
        same &= is_set ? set : ~set;
    }
    return same;
}

template <class T> __KILN_INLINE unsigned __match_all_sync(unsigned mask, T value, int *all_match)
{
    unsigned present = __kiln_warp_ballot(mask, 1);
    *all_match = __match_any_sync(mask, value) == present;
    return *all_match ? mask : 0;
}

__KILN_INLINE int __uni_sync(unsigned mask, int predicate)
{
    int any = __any_sync(mask, predicate);
    return any == __all_sync(mask, predicate);
}

/* An inclusive scan over any set of lanes. Each holds the lane that lies 1, 2, 4, ... members before it, or 32. */
template <class T, class Combine> __KILN_INLINE T __kiln_scan(unsigned members, T value, Combine combine)
{
    unsigned lane = __kiln_lane(), earlier = members & __kiln_lanes_below();
    unsigned source = earlier ? 31 - __clz(earlier) : 32;
    for (int step = 0; step < 5; step++) {
        bool has_source = source < 32;
        T other = __kiln_shuffle(members, value, has_source ? source : lane);
        source = __kiln_warp_shuffle(members, source, has_source ? source : lane);
        if (has_source)
            value = combine(other, value);
    }
    return value;
}

template <class T, class Combine> __KILN_INLINE T __kiln_reduce(unsigned members, T value, Combine combine)
{
    return __kiln_shuffle(members, __kiln_scan(members, value, combine), 31 - __clz(members));
}

#define __KILN_REDUCTION(name, T, combined)                                                               \
    __KILN_INLINE T __reduce_##name##_sync(unsigned mask, T value)                                        \
    {                                                                                                     \
        return __kiln_reduce(__kiln_warp_ballot(mask, 1), value, [](T x, T y) -> T { return combined; }); \
    }
__KILN_REDUCTION(add, int, unsigned(x) + y) __KILN_REDUCTION(add, unsigned, x + y)
__KILN_REDUCTION(min, int, min(x, y)) __KILN_REDUCTION(min, unsigned, min(x, y))
__KILN_REDUCTION(max, int, max(x, y)) __KILN_REDUCTION(max, unsigned, max(x, y))
__KILN_REDUCTION(and, unsigned, x & y) __KILN_REDUCTION(or, unsigned, x | y) __KILN_REDUCTION(xor, unsigned, x ^ y)

/* ---- The forms without a mask, which are HIP's and older CUDA's, take the lanes that are active ---- */

#define __KILN_WITHOUT_MASK(name)                                               \
    template <class T> __KILN_INLINE T name(T value, int where, int width = 32) \
    {                                                                           \
        return name##_sync(__activemask(), value, where, width);                \
    }
__KILN_WITHOUT_MASK(__shfl) __KILN_WITHOUT_MASK(__shfl_up) __KILN_WITHOUT_MASK(__shfl_down)
__KILN_WITHOUT_MASK(__shfl_xor)
__KILN_INLINE int __any(int predicate) { return __any_sync(__activemask(), predicate); }
__KILN_INLINE int __all(int predicate) { return __all_sync(__activemask(), predicate); }
#ifdef __HIPCC__
__KILN_INLINE unsigned long long __ballot(int predicate) { return __ballot_sync(__activemask(), predicate); }
__KILN_INLINE unsigned __lane_id() { return __kiln_lane(); }
#else
__KILN_INLINE unsigned __ballot(int predicate) { return __ballot_sync(__activemask(), predicate); }
#endif
