/* Runs a program without a shell, and collects what it writes through pipes. */
#include "driver/compile/process.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "util/text.h"

enum { EXTRA_INPUT = STDOUT_FILENO + PROCESS_STREAM_COUNT, DESCRIPTOR_COUNT };
enum { READ_SIZE = 1 << 16, PIPE_SIZE = 1 << 20, CANNOT_RUN = 127 };

/* Indexed by the child's descriptor numbers; -1 where there is none. */
typedef struct Channels {
    int ours[DESCRIPTOR_COUNT], theirs[DESCRIPTOR_COUNT];
} Channels;

static void close_all(int *descriptors)
{
    for (int i = 0; i < DESCRIPTOR_COUNT; i++) {
        if (descriptors[i] >= 0)
            (void)close(descriptors[i]);
        descriptors[i] = -1;
    }
}

/* Keeps it clear of the numbers that the child's descriptors are about to take. */
static int move_up(int descriptor)
{
    if (descriptor < 0 || descriptor >= DESCRIPTOR_COUNT)
        return descriptor;
    int moved = fcntl(descriptor, F_DUPFD_CLOEXEC, DESCRIPTOR_COUNT);
    (void)close(descriptor);
    return moved;
}

/* A file in memory, so that we need not feed the child while reading from it. */
static int open_input(const Bytes *input, int *file)
{
    if (!input)
        return 0;
    *file = move_up(memfd_create("input", MFD_CLOEXEC));
    int error = *file < 0 ? errno : file_write_descriptor(*file, *input);
    return error || lseek(*file, 0, SEEK_SET) == 0 ? error : errno;
}

static int open_channels(Channels *channels, ProcessInput input)
{
    for (int i = STDOUT_FILENO; i < EXTRA_INPUT; i++) {
        int ends[2];
        if (pipe2(ends, O_CLOEXEC) != 0)
            return errno;
        channels->ours[i] = ends[0];
        channels->theirs[i] = move_up(ends[1]);
        if (channels->theirs[i] < 0)
            return errno;
    }
    (void)fcntl(channels->ours[STDOUT_FILENO], F_SETPIPE_SZ, PIPE_SIZE); /* fewer switches between us, if allowed */
    int error = open_input(input.standard, &channels->theirs[STDIN_FILENO]);
    return error ? error : open_input(input.extra, &channels->theirs[EXTRA_INPUT]);
}

/* The child shares our memory until it has executed the program, so it makes system calls only. */
_Noreturn static void become_child(char *const *arguments, const Channels *channels, pid_t parent, volatile int *error)
{
    bool ready = prctl(PR_SET_PDEATHSIG, SIGKILL) == 0 && getppid() == parent;
    for (int i = 0; ready && i < DESCRIPTOR_COUNT; i++)
        ready = channels->theirs[i] < 0 || dup2(channels->theirs[i], i) == i;
    if (ready)
        execvp(arguments[0], arguments);
    *error = errno;
    _exit(CANNOT_RUN);
}

/* posix_spawn cannot tie the child's life to ours, and fork would copy our page tables. */
static int spawn(char *const *arguments, const Channels *channels, pid_t *child)
{
    volatile int error = 0;
    pid_t parent = getpid();
    pid_t pid = vfork(); /* NOLINT(bugprone-unsafe-functions) */
    if (pid == 0)
        become_child(arguments, channels, parent, &error);
    *child = pid;
    return pid < 0 ? errno : error;
}

static int read_some(struct pollfd *source, Text *text)
{
    char buffer[READ_SIZE];
    ssize_t count = read(source->fd, buffer, sizeof buffer);
    if (count < 0)
        return errno == EINTR ? 0 : errno;
    if (count == 0)
        source->fd = -1;
    else
        text_append(text, buffer, (size_t)count);
    return text->length > FILE_SIZE_LIMIT ? EFBIG : 0;
}

static int collect(Arena *arena, const Channels *channels, ProcessResult *result)
{
    struct pollfd sources[PROCESS_STREAM_COUNT];
    Text texts[PROCESS_STREAM_COUNT];
    for (int i = 0; i < PROCESS_STREAM_COUNT; i++) {
        sources[i] = (struct pollfd){ .fd = channels->ours[STDOUT_FILENO + i], .events = POLLIN };
        texts[i] = (Text){ .arena = arena };
    }
    int error = 0;
    for (int open = PROCESS_STREAM_COUNT; open && !error;) {
        if (poll(sources, PROCESS_STREAM_COUNT, -1) < 0) {
            error = errno == EINTR ? 0 : errno;
            continue;
        }
        for (int i = 0; i < PROCESS_STREAM_COUNT && !error; i++) {
            if (!sources[i].revents)
                continue;
            error = read_some(&sources[i], &texts[i]);
            open -= sources[i].fd < 0;
        }
    }
    for (int i = 0; i < PROCESS_STREAM_COUNT; i++)
        result->streams[i] = (Bytes){ text_string(&texts[i]), texts[i].length };
    return error;
}

int process_run(Arena *arena, const Words *command, ProcessInput input, ProcessResult *result)
{
    char **arguments = ARENA_ARRAY(arena, char *, command->count + 1);
    memcpy(arguments, command->items, command->count * sizeof *arguments);
    Channels channels = { .ours = { -1, -1, -1, -1, -1 }, .theirs = { -1, -1, -1, -1, -1 } };
    pid_t child = -1;
    int error = open_channels(&channels, input);
    if (!error)
        error = spawn(arguments, &channels, &child);
    close_all(channels.theirs);
    if (!error)
        error = collect(arena, &channels, result);
    close_all(channels.ours);
    if (child < 0)
        return error;
    if (error)
        (void)kill(child, SIGKILL);
    while (waitpid(child, &result->wait_status, 0) < 0)
        if (errno != EINTR)
            return errno;
    return error;
}
