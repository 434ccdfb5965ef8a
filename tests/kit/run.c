/* The one command of the device kit: takes each device through tests.txt, and prints results and times.
 *
 * A line of tests.txt is a step, with tabs between its words. Those not listed here are requests to the launcher.
 *   test API NAME          starts a test for opencl, vulkan or any. It ends at the first step that does not pass
 *   prints ORDER LINE...   the last launch printed these lines; ORDER is "ordered" or "sorted"
 *   report KERNEL SIDE     times the last launch. The side "kiln" comes first, and the others are compared with it */
#include <ctype.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/commands.h"
#include "driver/compile/process.h"
#include "driver/device/launch.h"
#include "tests/kit/child.h"

enum { OPTION_DEVICE, OPTION_WAIT, OPTION_VERBOSE };
enum { TIMED_LAUNCHES = 15, DEFAULT_WAIT_SECONDS = 120, LONGEST_WAIT_SECONDS = 86400 };

static const Option options[] = {
    { OPTION_DEVICE, "--device", "DEVICE", DEVICES_CHOICE_HELP },
    { OPTION_WAIT, "--wait", "SECONDS", "How long a driver may be silent before its test fails (default: 120)" },
    { OPTION_VERBOSE, "-v", NULL, "Also name the tests that pass or are skipped" },
    { 0 },
};

typedef struct Test {
    const char *api, *name;
    Words steps;
} Test;

typedef Vec(Test) Tests;

typedef struct DeviceRun {
    Child child;
    char *printed; /* by the last request */
    const char *timed_kernel;
    double kiln_seconds; /* of that kernel */
} DeviceRun;

static Words split(Arena *arena, const char *text, const char *separator)
{
    Words words = { 0 };
    for (char *rest = arena_strdup(arena, text); rest;)
        VEC_PUSH(arena, &words, strsep(&rest, separator));
    return words;
}

static Words split_lines(Arena *arena, const char *text)
{
    Words lines = split(arena, text, "\n");
    lines.count -= !*VEC_LAST(&lines);
    return lines;
}

/* ---- Steps ---- */

static const char *trim(Arena *arena, const char *text)
{
    text += strspn(text, " \t");
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1]))
        length--;
    return arena_strndup(arena, text, length);
}

static int compare_lines(const void *first, const void *second)
{
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

static Reply check_printed(Arena *arena, const char *printed, const Words *step)
{
    Words lines = split_lines(arena, printed), expected = { step->items + 2, step->count - 2 };
    VEC_EACH(i, &lines)
        lines.items[i] = trim(arena, lines.items[i]);
    if (strcmp(step->items[1], "sorted") == 0)
        qsort((void *)lines.items, lines.count, sizeof *lines.items, compare_lines);
    for (uint32_t i = 0; i < lines.count || i < expected.count; i++) {
        const char *actual = i < lines.count ? arena_printf(arena, "'%s'", lines.items[i]) : "no more";
        const char *wanted = i < expected.count ? arena_printf(arena, "'%s'", expected.items[i]) : "no more";
        if (strcmp(actual, wanted) != 0)
            return (Reply){ OUTCOME_FAILED, arena_printf(arena, "printed %s, expected %s", actual, wanted) };
    }
    return (Reply){ OUTCOME_PASSED };
}

static Reply report_time(Arena *arena, DeviceRun *run, const char *kernel, const char *side)
{
    double least = INFINITY;
    for (int i = 0; i < TIMED_LAUNCHES; i++) {
        Reply reply = child_ask(arena, &run->child, "time");
        if (reply.outcome != OUTCOME_PASSED)
            return reply;
        double seconds = strtod(reply.text, NULL);
        least = seconds < least ? seconds : least;
    }
    if (least <= 0) {
        printf("%-12s%-8s   the device has no clock\n", kernel, side);
        return (Reply){ OUTCOME_PASSED };
    }
    printf("%-12s%-8s%10.3f ms", kernel, side, 1e3 * least);
    if (strcmp(side, "kiln") == 0) {
        run->timed_kernel = kernel;
        run->kiln_seconds = least;
    } else if (strcmp(kernel, run->timed_kernel) == 0) {
        printf("   kiln takes %.2fx this", run->kiln_seconds / least);
    }
    putchar('\n');
    return (Reply){ OUTCOME_PASSED };
}

static Reply take_step(Arena *arena, DeviceRun *run, const char *step)
{
    Words words = split(arena, step, "\t");
    if (strcmp(words.items[0], "prints") == 0 && words.count > 2)
        return check_printed(arena, run->printed ? run->printed : "", &words);
    if (strcmp(words.items[0], "report") == 0 && words.count == 3)
        return report_time(arena, run, words.items[1], words.items[2]);
    Reply reply = child_ask(arena, &run->child, step);
    run->printed = reply.printed;
    if (reply.outcome != OUTCOME_PASSED && strcmp(words.items[0], "run") == 0 && words.count > 1)
        reply.text = arena_printf(arena, "launching %s: %s", words.items[1], reply.text);
    return reply;
}

/* ---- Devices ---- */

static void print_counts(const char *prefix, const unsigned *counts)
{
    printf("%s%u passed, %u failed, %u skipped\n", prefix, counts[OUTCOME_PASSED], counts[OUTCOME_FAILED],
           counts[OUTCOME_SKIPPED]);
}

static void test_device(Arena *arena, Child child, const Tests *tests, bool verbose, unsigned *totals)
{
    static const char *const outcome_names[] = { "PASSED", "FAILED", "SKIPPED" };
    DeviceRun run = { .child = child, .timed_kernel = "" };
    unsigned counts[OUTCOME_COUNT] = { 0 };
    VEC_EACH(i, tests) {
        const Test *test = &tests->items[i];
        if (strcmp(test->api, "any") != 0 && strncmp(child.device, test->api, strlen(test->api)) != 0)
            continue;
        Reply reply = { OUTCOME_PASSED };
        for (uint32_t step = 0; step < test->steps.count && reply.outcome == OUTCOME_PASSED; step++)
            reply = take_step(arena, &run, test->steps.items[step]);
        counts[reply.outcome]++;
        totals[reply.outcome]++;
        if (verbose || reply.outcome == OUTCOME_FAILED)
            printf("%s %s\n", outcome_names[reply.outcome], test->name);
        if (reply.outcome == OUTCOME_FAILED || (verbose && reply.outcome == OUTCOME_SKIPPED))
            printf("    %s\n", reply.text);
        /* A lost device, or memory that a kernel has damaged, must not fail the tests that follow. */
        if (reply.outcome == OUTCOME_FAILED)
            child_stop(&run.child);
    }
    child_stop(&run.child);
    print_counts(arena_printf(arena, "%s: ", child.device), counts);
}

/* A line for each, which starts with its id. */
static Words list_devices(Arena *arena, const char *choice)
{
    Words command = { (const char *[]){ "bin/kiln-device", "devices", "--device", choice }, choice ? 4 : 2 };
    ProcessResult result;
    int error = process_run(arena, &command, (ProcessInput){ 0 }, &result);
    if (!error)
        (void)fputs(result.streams[PROCESS_ERRORS].data, stderr);
    if (error || result.wait_status) {
        report_error(STATUS_BAD_INPUT, "cannot list the devices%s%s", error ? ": " : "", error ? strerror(error) : "");
        return (Words){ 0 };
    }
    Words lines = split_lines(arena, result.streams[PROCESS_OUTPUT].data), devices = { 0 };
    /* Drivers write there too. */
    VEC_EACH(i, &lines)
        if (strncmp(lines.items[i], "opencl:", strlen("opencl:")) == 0 ||
            strncmp(lines.items[i], "vulkan:", strlen("vulkan:")) == 0)
            VEC_PUSH(arena, &devices, lines.items[i]);
    return devices;
}

/* ---- The command ---- */

static Tests parse_tests(Arena *arena, const char *text, const Words *choices)
{
    Tests tests = { 0 };
    Words lines = split_lines(arena, text);
    bool is_chosen = false;
    VEC_EACH(i, &lines) {
        Words words = split(arena, lines.items[i], "\t");
        if (words.count == 3 && strcmp(words.items[0], "test") == 0) {
            is_chosen = !choices->count;
            VEC_EACH(choice, choices)
                is_chosen |= strstr(words.items[2], choices->items[choice]) != NULL;
            if (is_chosen)
                VEC_PUSH(arena, &tests, (Test){ words.items[1], words.items[2] });
        } else if (is_chosen) {
            VEC_PUSH(arena, &VEC_LAST(&tests).steps, lines.items[i]);
        }
    }
    return tests;
}

static Status run_kit(Arena *arena, const CommandLine *line)
{
    uint64_t wait = DEFAULT_WAIT_SECONDS;
    if (options_has(line, OPTION_WAIT) &&
        !options_number("--wait", options_value(line, OPTION_WAIT), LONGEST_WAIT_SECONDS, &wait))
        return STATUS_BAD_USAGE;
    const char *folder = commands_beside_self(arena, ".");
    Bytes plan, version;
    if (!folder || chdir(folder) != 0 || !file_read(arena, "tests.txt", &plan) ||
        !file_read(arena, "version.txt", &version))
        return STATUS_BAD_INPUT;
    Tests tests = parse_tests(arena, plan.data, &line->operands);
    if (!tests.count)
        return report_error(STATUS_BAD_USAGE, "no test has such a name; tests.txt lists them");

    printf("%s", version.data);
    Words devices = list_devices(arena, options_value(line, OPTION_DEVICE));
    unsigned totals[OUTCOME_COUNT] = { 0 };
    VEC_EACH(i, &devices) {
        printf("\n== %s\n", devices.items[i]);
        Child child = { .device = split(arena, devices.items[i], " ").items[0], .wait_seconds = (int)wait };
        test_device(arena, child, &tests, options_has(line, OPTION_VERBOSE), totals);
    }
    print_counts("\n", totals);
    return totals[OUTCOME_FAILED] || !totals[OUTCOME_PASSED] ? STATUS_BAD_INPUT : STATUS_DONE;
}

int main(int argc, char **argv)
{
    (void)signal(SIGPIPE, SIG_IGN);
    (void)setvbuf(stdout, NULL, _IOLBF, 0);
    Arena arena = { 0 };
    CommandLine line = { 0 };
    Status status = STATUS_DONE;
    if (!options_parse(&arena, options, &(Words){ (const char **)argv + 1, (uint32_t)argc - 1 }, &line)) {
        status = STATUS_BAD_USAGE;
    } else if (line.wants_help) {
        puts("Usage: run [OPTION]... [TEXT]...\n"
             "Runs kiln's tests and benchmark on each device; with TEXT, those whose names contain it.");
        options_print_help(options);
    } else {
        status = run_kit(&arena, &line);
    }
    arena_release(&arena);
    return (int)status;
}
