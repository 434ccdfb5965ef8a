/* Shuffles and votes among the 32 lanes of a warp. All else is built on four functions, which the backend lowers. */
#pragma once

extern "C" {
__device__ unsigned __kiln_warp_shuffle(unsigned mask, unsigned value, unsigned source) __attribute__((convergent));
__device__ unsigned __kiln_warp_ballot(unsigned mask, int predicate) __attribute__((convergent));
__device__ void __kiln_warp_sync(unsigned mask) __attribute__((convergent));
__device__ unsigned __kiln_warp_active_mask(void) __attribute__((convergent));
}

__KILN_INLINE unsigned __kiln_lane() { return __kiln_thread_rank() % 32; }

/* A value of any type travels as words. */
template <class T> struct __kiln_words { unsigned word[(sizeof(T) + 3) / 4]; };
template <unsigned Count> struct __kiln_shuffler {
    static __KILN_INLINE void run(unsigned mask, unsigned *word, unsigned lane)
    {
        *word = __kiln_warp_shuffle(mask, *word, lane);
        __kiln_shuffler<Count - 1>::run(mask, word + 1, lane);
    }
};
template <> struct __kiln_shuffler<0> {
    static __KILN_INLINE void run(unsigned, unsigned *, unsigned) {}
};

template <class T> __KILN_INLINE T __kiln_shuffle(unsigned mask, T value, unsigned lane)
{
    __kiln_words<T> words = {};
    __builtin_memcpy(&words, &value, sizeof value);
    __kiln_shuffler<sizeof words / 4>::run(mask, words.word, lane);
    __builtin_memcpy(&value, &words, sizeof value);
    return value;
}

template <class T> __KILN_INLINE T __shfl_sync(unsigned mask, T value, int source, int width = 32)
{
    return __kiln_shuffle(mask, value, (__kiln_lane() & -width & 31) | (source & (width - 1)));
}

template <class T> __KILN_INLINE T __shfl_up_sync(unsigned mask, T value, unsigned delta, int width = 32)
{
    unsigned lane = __kiln_lane();
    return __kiln_shuffle(mask, value, (lane & (width - 1)) >= delta ? lane - delta : lane);
}

template <class T> __KILN_INLINE T __shfl_down_sync(unsigned mask, T value, unsigned delta, int width = 32)
{
    unsigned lane = __kiln_lane();
    return __kiln_shuffle(mask, value, delta < width - (lane & (width - 1)) ? lane + delta : lane);
}

/* A lane may read from an earlier part of the warp, but not from a later one. */
template <class T> __KILN_INLINE T __shfl_xor_sync(unsigned mask, T value, int bits, int width = 32)
{
    unsigned lane = __kiln_lane(), source = (lane ^ bits) & 31;
    return __kiln_shuffle(mask, value, width == 32 || source <= (lane | (width - 1)) ? source : lane);
}

__KILN_INLINE unsigned __ballot_sync(unsigned mask, int predicate) { return __kiln_warp_ballot(mask, predicate); }
__KILN_INLINE int __any_sync(unsigned mask, int predicate) { return __kiln_warp_ballot(mask, predicate) != 0; }
__KILN_INLINE int __all_sync(unsigned mask, int predicate) { return __kiln_warp_ballot(mask, !predicate) == 0; }
__KILN_INLINE unsigned __activemask() { return __kiln_warp_active_mask(); }
__KILN_INLINE void __syncwarp(unsigned mask = ~0u) { __kiln_warp_sync(mask); }
