/* How kiln ends when a signal ends it. Nothing needs cleaning up: children die with their parent (process.c), and
 * temporary files exist only while signals are blocked (file.c). */
#include "driver/compile/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "driver/file.h"

typedef struct Crash {
    Status status;
    const char *message;
    const char *pass;
} Crash;

/* A handler has no other way to its state. NOLINTBEGIN(cppcoreguidelines-avoid-non-const-global-variables) */
static _Thread_local Crash crash;
static atomic_int jobserver, owed_tokens;
/* NOLINTEND(cppcoreguidelines-avoid-non-const-global-variables) */

static void write_text(int descriptor, const char *text)
{
    (void)file_write_descriptor(descriptor, (Bytes){ text, strlen(text) });
}

static void return_tokens(void)
{
    for (int owed = atomic_exchange(&owed_tokens, 0); owed > 0; owed--)
        write_text(jobserver, "+");
}

static void on_interrupt(int number)
{
    return_tokens();
    (void)raise(number);
}

static void on_crash(int number)
{
    (void)number;
    write_text(STDERR_FILENO, "kiln: error: ");
    if (crash.pass && crash.status == STATUS_FAULT) {
        write_text(STDERR_FILENO, "in the pass '");
        write_text(STDERR_FILENO, crash.pass);
        write_text(STDERR_FILENO, "': ");
    }
    write_text(STDERR_FILENO, crash.message ? crash.message : "kiln crashed, which is a fault in kiln");
    write_text(STDERR_FILENO, "\n");
    return_tokens();
    _exit(crash.message ? (int)crash.status : STATUS_FAULT);
}

/* Leaves alone a signal that our parent ignores, or that a sanitizer handles. */
static void handle(int number, void (*handler)(int), int flags)
{
    struct sigaction action;
    if (sigaction(number, NULL, &action) != 0 || action.sa_handler != SIG_DFL)
        return;
    action = (struct sigaction){ .sa_handler = handler, .sa_flags = flags };
    (void)sigaction(number, &action, NULL);
}

void signals_install(void)
{
    static const int crashes[] = { SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGABRT, SIGTRAP };
    static const int interrupts[] = { SIGINT, SIGTERM, SIGHUP };
    static char stack[SIGNALS_STACK_SIZE];
    signals_set_stack(stack);
    for (size_t i = 0; i < COUNT_OF(crashes); i++)
        handle(crashes[i], on_crash, SA_ONSTACK);
    for (size_t i = 0; i < COUNT_OF(interrupts); i++)
        handle(interrupts[i], on_interrupt, (int)SA_RESETHAND);
    /* If it were ignored, the system would reap clang before we could learn how it ended. */
    (void)signal(SIGCHLD, SIG_DFL);
}

void signals_set_stack(void *stack)
{
    stack_t current;
    /* A sanitizer may have given the thread one already, and will want to free that. */
    if (sigaltstack(NULL, &current) == 0 && (current.ss_flags & SS_DISABLE))
        (void)sigaltstack(&(stack_t){ .ss_sp = stack, .ss_size = SIGNALS_STACK_SIZE }, NULL);
}

void signals_on_crash(Status status, const char *message)
{
    crash = (Crash){ .status = status, .message = message };
}

const char **signals_current_pass(void)
{
    return &crash.pass;
}

void signals_owe_tokens(int descriptor, int change)
{
    jobserver = descriptor;
    owed_tokens += change;
}
