/* The frozen tables of the stream encoding. They owe nothing to the installed SPIRV-Headers. */
#include "fatbin/streams.h"

/* In order of opcode. */
static const Shape shapes[] = {
    { 1, 1, "tr" },                            /* Undef */
    { 2, 2, "s" },                             /* SourceContinued */
    { 3, 3, "nnis" },                          /* Source */
    { 4, 4, "s" },                             /* SourceExtension */
    { 5, 5, "is" },                            /* Name */
    { 6, 6, "ins" },                           /* MemberName */
    { 7, 7, "rs" },                            /* String */
    { 8, 8, "t" },                             /* Line */
    { 10, 10, "s" },                           /* Extension */
    { 11, 11, "rs" },                          /* ExtInstImport */
    { 12, 12, "trtl*i" },                      /* ExtInst */
    { 15, 15, "nis*i" },                       /* EntryPoint */
    { 16, 16, "il" },                          /* ExecutionMode */
    { 19, 22, "r" },                           /* TypeVoid to TypeFloat */
    { 23, 25, "ri" },                          /* TypeVector to TypeImage */
    { 26, 30, "r*i" },                         /* TypeSampler to TypeStruct */
    { 31, 31, "rs" },                          /* TypeOpaque */
    { 32, 32, "rli" },                         /* TypePointer */
    { 33, 33, "r*i" },                         /* TypeFunction */
    { 34, 38, "r" },                           /* TypeEvent to TypePipe */
    { 39, 39, "i" },                           /* TypeForwardPointer */
    { 41, 43, "tr" },                          /* ConstantTrue to Constant */
    { 44, 44, "tr*i" },                        /* ConstantComposite */
    { 45, 50, "tr" },                          /* ConstantSampler to SpecConstant */
    { 51, 51, "tr*i" },                        /* SpecConstantComposite */
    { 52, 52, "trl*i" },                       /* SpecConstantOp */
    { 54, 54, "trli" },                        /* Function */
    { 55, 55, "tr" },                          /* FunctionParameter */
    { 57, 57, "trt*i" },                       /* FunctionCall */
    { 59, 59, "trl*i" },                       /* Variable */
    { 60, 60, "tr*i" },                        /* ImageTexelPointer */
    { 61, 61, "tri*l" },                       /* Load */
    { 62, 63, "ii*l" },                        /* Store, CopyMemory */
    { 64, 64, "iii*l" },                       /* CopyMemorySized */
    { 65, 67, "tr*i" },                        /* AccessChain to PtrAccessChain */
    { 68, 68, "tril" },                        /* ArrayLength */
    { 69, 70, "tr*i" },                        /* GenericPtrMemSemantics, InBoundsPtrAccessChain */
    { 71, 71, "il" },                          /* Decorate */
    { 72, 72, "inl" },                         /* MemberDecorate */
    { 73, 73, "r" },                           /* DecorationGroup */
    { 74, 74, "*i" },                          /* GroupDecorate */
    { 77, 78, "tr*i" },                        /* VectorExtractDynamic, VectorInsertDynamic */
    { 79, 79, "trii*l" },                      /* VectorShuffle */
    { 80, 80, "tr*i" },                        /* CompositeConstruct */
    { 81, 81, "tri*l" },                       /* CompositeExtract */
    { 82, 82, "trii*l" },                      /* CompositeInsert */
    { 83, 86, "tr*i" },                        /* CopyObject to SampledImage */
    { 87, 98, "triil*i" },                     /* ImageSampleImplicitLod to ImageRead */
    { 99, 99, "iiil*i" },                      /* ImageWrite */
    { 100, 122, "tr*i" },                      /* Image to GenericCastToPtr */
    { 123, 123, "tril" },                      /* GenericCastToPtrExplicit */
    { 124, 128, "tr*i" },                      /* Bitcast to IAdd */
    { 129, 129, "tr*i", SERIES_ARITHMETIC },   /* FAdd */
    { 130, 130, "tr*i" },                      /* ISub */
    { 131, 131, "tr*i", SERIES_ARITHMETIC },   /* FSub */
    { 132, 132, "tr*i" },                      /* IMul */
    { 133, 133, "tr*i", SERIES_ARITHMETIC },   /* FMul */
    { 134, 135, "tr*i" },                      /* UDiv, SDiv */
    { 136, 136, "tr*i", SERIES_ARITHMETIC },   /* FDiv */
    { 137, 139, "tr*i" },                      /* UMod to SMod */
    { 140, 148, "tr*i", SERIES_ARITHMETIC },   /* FRem to Dot */
    { 149, 215, "tr*i" },                      /* IAddCarry to FwidthCoarse */
    { 224, 225, "*i" },                        /* ControlBarrier, MemoryBarrier */
    { 227, 227, "tr*i" },                      /* AtomicLoad */
    { 228, 228, "*i" },                        /* AtomicStore */
    { 229, 245, "tr*i" },                      /* AtomicExchange to Phi */
    { 246, 246, "ii*l" },                      /* LoopMerge */
    { 247, 247, "il" },                        /* SelectionMerge */
    { 248, 248, "r", SERIES_BLOCKS },          /* Label */
    { 249, 250, "iii" },                       /* Branch, BranchConditional */
    { 251, 251, "ii*ni" },                     /* Switch */
    { 254, 254, "i" },                         /* ReturnValue */
    { 256, 257, "i" },                         /* LifetimeStart, LifetimeStop */
    { 259, 259, "tr*i" },                      /* GroupAsyncCopy */
    { 260, 260, "*i" },                        /* GroupWaitEvents */
    { 261, 263, "tr*i" },                      /* GroupAll to GroupBroadcast */
    { 264, 271, "tril*i" },                    /* GroupIAdd to GroupSMax */
    { 330, 330, "s" },                         /* ModuleProcessed */
    { 331, 332, "il*i" },                      /* ExecutionModeId, DecorateId */
    { 333, 341, "tr*i" },                      /* GroupNonUniformElect to GroupNonUniformBallotBitExtract */
    { 342, 342, "tril*i" },                    /* GroupNonUniformBallotBitCount */
    { 343, 348, "tr*i" },                      /* GroupNonUniformBallotFindLSB to GroupNonUniformShuffleDown */
    { 349, 364, "tril*i" },                    /* GroupNonUniformIAdd to GroupNonUniformLogicalXor */
    { 365, 366, "tr*i" },                      /* GroupNonUniformQuadBroadcast, GroupNonUniformQuadSwap */
    { 400, 403, "tr*i" },                      /* CopyLogical to PtrDiff */
    { 4427, 4427, "tr*i", SERIES_ARITHMETIC }, /* FmaKHR */
    { 4450, 4455, "tr*i" },                    /* SDot to SUDotAccSat */
    { 5614, 5615, "tr*i" },                    /* AtomicFMinEXT, AtomicFMaxEXT */
    { 6035, 6035, "tr*i" },                    /* AtomicFAddEXT */
};

const Shape *streams_shape(uint32_t opcode)
{
    static const Shape all_numbers = { 0 };
    size_t low = 0, high = sizeof shapes / sizeof shapes[0];
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (opcode < shapes[middle].first_opcode)
            high = middle;
        else if (opcode > shapes[middle].last_opcode)
            low = middle + 1;
        else
            return &shapes[middle];
    }
    return &all_numbers;
}

/* Shortest first. The fills are small negative integers, and the signs and exponents of floats near 1. */
const NumberLayout streams_number_layouts[NUMBER_LAYOUT_COUNT] = {
    { .digits = 1, .fill = 0xFFFFFF00 },
    { .digits = 1, .shift = 24 },
    { .digits = 2 },
    { .digits = 2, .shift = 16 },
    { .digits = 3 },
    { .digits = 3, .fill = 0x3C000000 },
    { .digits = 3, .fill = 0x3D000000 },
    { .digits = 3, .fill = 0x3E000000 },
    { .digits = 3, .fill = 0x3F000000 },
    { .digits = 3, .fill = 0x40000000 },
    { .digits = 3, .fill = 0xBC000000 },
    { .digits = 3, .fill = 0xBD000000 },
    { .digits = 3, .fill = 0xBE000000 },
    { .digits = 3, .fill = 0xBF000000 },
    { .digits = 3, .fill = 0xC0000000 },
    { .digits = 4 },
};
