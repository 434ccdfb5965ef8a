/* All that the driver sees of the backend: LLVM IR in, a SPIR-V module out. Any number of threads may call it. */
#ifndef KILN_BACKEND_H
#define KILN_BACKEND_H

#include "backend/diagnostic.h"
#include "target/target.h"
#include "util/text.h"

typedef struct BackendInput {
    const char *name;
    const char *data; /* bitcode or textual IR, followed by a NUL that size does not count */
    size_t size;
    bool trusted; /* fresh from our own clang: not verified, and dead functions are never parsed */
} BackendInput;

typedef struct BackendOptions {
    bool optimise;        /* false under -O0 and -cl-opt-disable */
    bool debug_lines;     /* -gline-tables-only, and -g */
    bool debug_info;      /* -g: functions, scopes, types and variables too */
    bool debug_source;    /* -gembed-source */
    bool create_library;  /* keep exports and imports */
    bool kernel_arg_info; /* -cl-kernel-arg-info */
    bool flush_denormals; /* -cl-denorms-are-zero */
    bool relaxed_math;    /* -cl-fast-relaxed-math or -cl-unsafe-math-optimizations */
    bool rounded_divide;  /* -cl-fp32-correctly-rounded-divide-sqrt */
    bool verify_each;     /* run the IR verifier after every pass */
    bool time_passes;
    const char *dump_after;    /* a pass name, "all" or NULL */
    Text *log;                 /* receives dumps and timings */
    const char **current_pass; /* if not NULL, kept up to date for a crash handler */
} BackendOptions;

typedef enum BackendArgumentKind {
    BACKEND_ARGUMENT_VALUE,
    BACKEND_ARGUMENT_GLOBAL,
    BACKEND_ARGUMENT_CONSTANT,
    BACKEND_ARGUMENT_LOCAL,
    BACKEND_ARGUMENT_IMAGE,
    BACKEND_ARGUMENT_SAMPLER,
    BACKEND_ARGUMENT_PIPE,
    BACKEND_ARGUMENT_QUEUE,
} BackendArgumentKind;

/* Strings are as clGetKernelArgInfo gives them, and empty when the input does not say. */
typedef struct BackendArgument {
    BackendArgumentKind kind;
    const char *name;
    const char *type_name;      /* "float4*" */
    const char *base_type_name; /* the same with typedefs resolved */
    const char *access;         /* "none", "read_only", "write_only" or "read_write" */
    const char *qualifiers;     /* "const restrict" */
    uint32_t size;              /* of a value, else 0 */
} BackendArgument;

typedef struct BackendKernel {
    const char *name;
    BackendArgument *arguments;
    uint32_t argument_count;
    uint32_t required_size[3];       /* reqd_work_group_size, or zeros */
    uint32_t size_hint[3];           /* work_group_size_hint, or zeros */
    uint32_t required_subgroup_size; /* or 0 */
    const char *attributes;          /* as CL_KERNEL_ATTRIBUTES spells them */
    bool uniform_work_groups;
    bool has_native_warps;  /* only in a module for warps=native */
    uint32_t layout_digest; /* of the structs that the arguments are or point to; 0 if there are none */
} BackendKernel;

typedef struct BackendModule {
    const uint32_t *words;
    size_t word_count;
    const BackendKernel *kernels;
    uint32_t kernel_count;
} BackendModule;

/* A linked and optimised program that no target has shaped yet. Threads may compile one program at once. */
typedef struct BackendProgram BackendProgram;

/* Each of these returns NULL or false after filling *diagnostic. Results and diagnostics are allocated in arena; a
 * module's kernels also point into the arena of its program. */
const BackendProgram *backend_load(Arena *arena, const BackendInput *inputs, size_t input_count,
                                   const BackendOptions *options, Diagnostic *diagnostic);
bool backend_compile(Arena *arena, const BackendProgram *program, const Target *target, const BackendOptions *options,
                     BackendModule *module, Diagnostic *diagnostic);
/* The program with only those of its kernels for which `keep` holds, in the order of backend_kernels(). */
const BackendProgram *backend_keep_kernels(Arena *arena, const BackendProgram *program, const bool *keep,
                                           const BackendOptions *options, Diagnostic *diagnostic);
/* The linked inputs as textual LLVM IR. */
const char *backend_print_llvm(Arena *arena, const BackendInput *inputs, size_t input_count, Diagnostic *diagnostic);

const BackendKernel *backend_kernels(Arena *arena, const BackendProgram *program, uint32_t *count);
/* Whether the source has a specialization constant with this id. */
bool backend_has_spec_id(const BackendProgram *program, uint32_t spec_id);
/* 32 or 64, as the program's triple has it. */
uint32_t backend_pointer_bits(const BackendProgram *program);
bool backend_uses_warps(const BackendProgram *program);
/* The names that dump_after takes, in order; NULL past the last. */
const char *backend_pass_name(size_t index);
unsigned backend_llvm_major_version(void);

#endif
