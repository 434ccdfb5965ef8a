/* How long the buffers of a launch live, on either API. */
#include "runtime/compute/session.h"

static void release_buffer(Session *session, Argument *argument)
{
    if (argument->buffer)
        session->api->release_buffer(session, argument->buffer);
    argument->buffer = NULL;
}

KilnStatus session_launch(Arena *arena, Session *session, Launch *launch, KilnError *error)
{
    for (size_t i = 0; i < launch->kernel->argument_count; i++)
        if (!launch->arguments[i].is_kept)
            release_buffer(session, &launch->arguments[i]);
    return session->api->launch(arena, session, launch, error);
}

void session_release_buffers(Session *session, Launch *launch)
{
    for (size_t i = 0; launch->arguments && i < launch->kernel->argument_count; i++)
        release_buffer(session, &launch->arguments[i]);
}
