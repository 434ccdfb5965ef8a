/* CUDA's atomic functions are relaxed. They are templates, so a source may define an overload of its own, as many do
 * for double. */
#pragma once

template <class T> struct __kiln_same { typedef T type; };
/* Only the pointer decides T. */
#define __KILN_OPERAND typename __kiln_same<T>::type

#define __KILN_ATOMIC(name, builtin, scope)                                   \
    template <class T> __KILN_INLINE T name(T *address, __KILN_OPERAND value) \
    {                                                                         \
        return builtin(address, value, __ATOMIC_RELAXED, scope);              \
    }

/* SPIR-V has no instruction for these, and clang before 22 no builtin. */
#define __KILN_ATOMIC_LOOP(name, next, scope)                                                                      \
    template <class T> __KILN_INLINE T name(T *address, __KILN_OPERAND limit)                                      \
    {                                                                                                              \
        auto old = __scoped_atomic_load_n(address, __ATOMIC_RELAXED, scope);                                       \
        while (!__scoped_atomic_compare_exchange_n(address, &old, next, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED, \
                                                   scope))                                                         \
            continue;                                                                                              \
        return old;                                                                                                \
    }

#define __KILN_ATOMICS(suffix, scope)                                                                               \
    __KILN_ATOMIC(atomicAdd##suffix, __scoped_atomic_fetch_add, scope)                                              \
    __KILN_ATOMIC(atomicSub##suffix, __scoped_atomic_fetch_sub, scope)                                              \
    __KILN_ATOMIC(atomicMin##suffix, __scoped_atomic_fetch_min, scope)                                              \
    __KILN_ATOMIC(atomicMax##suffix, __scoped_atomic_fetch_max, scope)                                              \
    __KILN_ATOMIC(atomicAnd##suffix, __scoped_atomic_fetch_and, scope)                                              \
    __KILN_ATOMIC(atomicOr##suffix, __scoped_atomic_fetch_or, scope)                                                \
    __KILN_ATOMIC(atomicXor##suffix, __scoped_atomic_fetch_xor, scope)                                              \
    __KILN_ATOMIC(atomicExch##suffix, __scoped_atomic_exchange_n, scope)                                            \
    __KILN_ATOMIC_LOOP(atomicInc##suffix, old >= limit ? 0 : old + 1, scope)                                        \
    __KILN_ATOMIC_LOOP(atomicDec##suffix, old == 0 || old > limit ? limit : old - 1, scope)                         \
    template <class T> __KILN_INLINE T atomicCAS##suffix(T *address, __KILN_OPERAND expected, __KILN_OPERAND value) \
    {                                                                                                               \
        __scoped_atomic_compare_exchange_n(address, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED,    \
                                           scope);                                                                  \
        return expected;                                                                                            \
    }

__KILN_ATOMICS(, __MEMORY_SCOPE_DEVICE)
