/* Loads and stores with hints about caches, which have no form in SPIR-V. */
#pragma once

#define __KILN_STORE(name) \
    template <class T> __KILN_INLINE void name(T *address, __KILN_OPERAND value) { *address = value; }
__KILN_LOAD(__ldca) __KILN_LOAD(__ldcg) __KILN_LOAD(__ldcs) __KILN_LOAD(__ldlu) __KILN_LOAD(__ldcv)
__KILN_STORE(__stwb) __KILN_STORE(__stcg) __KILN_STORE(__stcs) __KILN_STORE(__stwt)
