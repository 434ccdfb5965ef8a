/* Speaks the launcher's protocol. */
#include "tests/kit/child.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "driver/file.h"
#include "util/text.h"

#define LAUNCHER "bin/launcher"
#define REPLY_MARK "\x1e"

static bool start(Child *child)
{
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0)
        return false;
    pid_t process = fork();
    if (process == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        dup2(ends[1], STDIN_FILENO);
        dup2(ends[1], STDOUT_FILENO);
        execl(LAUNCHER, LAUNCHER, child->device, "--timed", (char *)NULL);
        perror(LAUNCHER);
        _exit(1);
    }
    close(ends[1]);
    if (process < 0) {
        close(ends[0]);
        return false;
    }
    child->process = process;
    child->socket = ends[0];
    return true;
}

int child_stop(Child *child)
{
    int status = 0;
    if (child->process) {
        kill(child->process, SIGKILL);
        close(child->socket);
        waitpid(child->process, &status, 0);
        child->process = 0;
    }
    return status;
}

static Reply report_end(Arena *arena, Child *child)
{
    int status = child_stop(child);
    const char *cause =
        WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : arena_printf(arena, "status %d", WEXITSTATUS(status));
    return (Reply){ OUTCOME_FAILED, arena_printf(arena, "the process ended (%s)", cause) };
}

static Reply parse_reply(char *rest)
{
    char *printed = strsep(&rest, REPLY_MARK), *text = strsep(&rest, REPLY_MARK);
    const char *status = strsep(&text, " ");
    Outcome outcome = strcmp(status, "unfit") == 0 ? OUTCOME_SKIPPED : OUTCOME_FAILED;
    return (Reply){ strcmp(status, "ok") == 0 ? OUTCOME_PASSED : outcome, text ? text : "", printed };
}

Reply child_ask(Arena *arena, Child *child, const char *request)
{
    if (!child->process && !start(child))
        return (Reply){ OUTCOME_FAILED, arena_printf(arena, "cannot start " LAUNCHER ": %s", strerror(errno)) };
    const char *line = arena_printf(arena, "%s\n", request);
    if (file_write_descriptor(child->socket, (Bytes){ line, strlen(line) }) != 0)
        return report_end(arena, child);

    Text received = { .arena = arena };
    for (int marks = 0; marks < 2;) {
        if (poll(&(struct pollfd){ .fd = child->socket, .events = POLLIN }, 1, 1000 * child->wait_seconds) == 0) {
            child_stop(child);
            return (Reply){ OUTCOME_FAILED, arena_printf(arena, "no answer in %d s", child->wait_seconds) };
        }
        char chunk[4096];
        ssize_t size = read(child->socket, chunk, sizeof chunk);
        if (size <= 0)
            return report_end(arena, child);
        for (ssize_t i = 0; i < size; i++) {
            marks += chunk[i] == *REPLY_MARK;
            if (!chunk[i])
                chunk[i] = '?';
        }
        text_append(&received, chunk, (size_t)size);
    }
    return parse_reply(received.data);
}
