/* Keeps locations right when a call is inlined. */
#include "backend/ir/debug.h"

#include <string.h>

static const DebugScope *scope_of(const IrValue *value)
{
    return value->location ? value->location->scope : NULL;
}

/* clang makes a kernel a stub that calls its body, and describes both as that kernel. The body's description takes the
 * place of the stub's, so that a debugger shows one frame. */
InlinedCall ir_inlined_call(const IrValue *call)
{
    IrFunction *caller = call->block->function;
    const IrValue *callee = ir_operand(call, 0);
    const DebugScope *outer = scope_of(&caller->value), *inner = scope_of(callee);
    bool is_stub = caller->kernel && outer && inner && scope_of(call) == outer && outer->file == inner->file &&
                   outer->line == inner->line && strcmp(outer->name, inner->name) == 0;
    if (is_stub)
        caller->value.location = callee->location;
    return (InlinedCall){ caller->module, call->location, .keeps_locations = is_stub || !scope_of(call) };
}

/* The location may be of code that was inlined into the callee, so the call goes to the outer end of its chain. Each
 * link is copied once, and code from one call therefore shares one `inlined_at`, which no other call has. */
const SourceLocation *ir_inlined_location(InlinedCall *inlined, const SourceLocation *location)
{
    Arena *arena = inlined->module->arena;
    if (!location)
        return inlined->call;
    if (!location->scope || inlined->keeps_locations)
        return location;
    if (!inlined->moved.count)
        map_set(arena, &inlined->moved, MAP_KEY(NULL), arena_copy(arena, inlined->call, sizeof *inlined->call));
    const SourceLocation *result = NULL, **link = &result;
    for (; !(*link = map_get(&inlined->moved, MAP_KEY(location))); location = location->inlined_at) {
        SourceLocation *copy = arena_copy(arena, location, sizeof *location);
        map_set(arena, &inlined->moved, MAP_KEY(location), copy);
        *link = copy;
        link = &copy->inlined_at;
    }
    return result;
}
