/* Pipes. OpenCL C has the packet in a pipe's type, and SPIR-V ends each instruction with its size and alignment, so a
 * parameter learns its type from its uses. */
#include "translate/translator.h"

typedef struct PipeRow {
    const char *pattern; /* from the pipe on */
    SpvOp op;
    bool has_scope, has_packet, has_no_result;
} PipeRow;

static const PipeRow rows[] = {
    { "read_pipe($0, ", SpvOpReadPipe, .has_packet = true },
    { "write_pipe($0, ", SpvOpWritePipe, .has_packet = true },
    { "read_pipe($0, $1, $2, ", SpvOpReservedReadPipe, .has_packet = true },
    { "write_pipe($0, $1, $2, ", SpvOpReservedWritePipe, .has_packet = true },
    { "reserve_read_pipe($0, $1)", SpvOpReserveReadPipePackets },
    { "reserve_write_pipe($0, $1)", SpvOpReserveWritePipePackets },
    { "commit_read_pipe($0, $1)", SpvOpCommitReadPipe, .has_no_result = true },
    { "commit_write_pipe($0, $1)", SpvOpCommitWritePipe, .has_no_result = true },
    { "get_pipe_num_packets($0)", SpvOpGetNumPipePackets },
    { "get_pipe_max_packets($0)", SpvOpGetMaxPipePackets },
    { "reserve_read_pipe($0, $1)", SpvOpGroupReserveReadPipePackets, .has_scope = true },
    { "reserve_write_pipe($0, $1)", SpvOpGroupReserveWritePipePackets, .has_scope = true },
    { "commit_read_pipe($0, $1)", SpvOpGroupCommitReadPipe, .has_scope = true, .has_no_result = true },
    { "commit_write_pipe($0, $1)", SpvOpGroupCommitWritePipe, .has_scope = true, .has_no_result = true },
};

static const char *packet_name(Translator *t, const Value *pipe)
{
    return pipe->packet_size ? clc_bytes_name(t, pipe->packet_size, pipe->packet_align) : "uchar";
}

const char *clc_parameter_type(Translator *t, const Value *parameter)
{
    const Type *type = parameter->operand.type;
    return type->op == SpvOpTypePipe ? clc_format(t, "%s %s", type->name, packet_name(t, parameter)) : type->name;
}

void clc_set_packet(Translator *t, Operand pipe, uint32_t size, uint32_t align)
{
    Value *parameter = pipe.origin;
    if (pipe.type->op != SpvOpTypePipe || !parameter)
        clc_refuse(t, "uses a pipe that is not a parameter");
    if (!size || !align || size % align || align & (align - 1) ||
        (parameter->packet_size && (parameter->packet_size != size || parameter->packet_align != align)))
        clc_refuse(t, "has a pipe whose packets are not of one known size");
    parameter->packet_size = size;
    parameter->packet_align = align;
}

static void write_pipe(Translator *t, Instruction inst, const PipeRow *row)
{
    uint32_t first = (row->has_no_result ? 1 : 3) + row->has_scope;
    Operand pipe = clc_operand(t, inst, first);
    clc_word(t, inst, first + 2);
    clc_set_packet(t, pipe, (uint32_t)clc_known(t, inst, inst.count - 2), (uint32_t)clc_known(t, inst, inst.count - 1));
    const char *call = clc_expand(t, inst, first, row->pattern);
    if (row->has_scope)
        call = clc_format(t, "%s_%s", clc_group_prefix(t, inst, first - 1), call);
    if (row->has_packet)
        call = clc_format(t, "%s(__generic %s *)%s)", call, packet_name(t, pipe.origin),
                          clc_operand(t, inst, inst.count - 3).text);
    if (row->has_no_result)
        clc_line(t, "%s;", call);
    else
        clc_result(t, inst, call);
}

bool clc_pipe(Translator *t, Instruction inst)
{
    if (inst.op == SpvOpIsValidReserveId) {
        clc_result(t, inst, clc_expand(t, inst, 3, "is_valid_reserve_id($0)"));
        return true;
    }
    for (size_t i = 0; i < CLC_COUNT(rows); i++)
        if (rows[i].op == inst.op) {
            write_pipe(t, inst, &rows[i]);
            return true;
        }
    return false;
}
