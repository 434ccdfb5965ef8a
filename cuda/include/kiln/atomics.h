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

#define __KILN_ATOMICS(suffix, scope)                                                                               \
    __KILN_ATOMIC(atomicAdd##suffix, __scoped_atomic_fetch_add, scope)                                              \
    __KILN_ATOMIC(atomicSub##suffix, __scoped_atomic_fetch_sub, scope)                                              \
    __KILN_ATOMIC(atomicMin##suffix, __scoped_atomic_fetch_min, scope)                                              \
    __KILN_ATOMIC(atomicMax##suffix, __scoped_atomic_fetch_max, scope)                                              \
    __KILN_ATOMIC(atomicAnd##suffix, __scoped_atomic_fetch_and, scope)                                              \
    __KILN_ATOMIC(atomicOr##suffix, __scoped_atomic_fetch_or, scope)                                                \
    __KILN_ATOMIC(atomicXor##suffix, __scoped_atomic_fetch_xor, scope)                                              \
    __KILN_ATOMIC(atomicExch##suffix, __scoped_atomic_exchange_n, scope)                                            \
    __KILN_ATOMIC(atomicInc##suffix, __scoped_atomic_fetch_uinc, scope)                                             \
    __KILN_ATOMIC(atomicDec##suffix, __scoped_atomic_fetch_udec, scope)                                             \
    template <class T> __KILN_INLINE T atomicCAS##suffix(T *address, __KILN_OPERAND expected, __KILN_OPERAND value) \
    {                                                                                                               \
        __scoped_atomic_compare_exchange_n(address, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED,    \
                                           scope);                                                                  \
        return expected;                                                                                            \
    }

__KILN_ATOMICS(, __MEMORY_SCOPE_DEVICE)
