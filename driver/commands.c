/* Finds the command that the arguments name, parses its options and runs it. */
#include "driver/commands.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "driver/words.h"
#include "util/suggest.h"

static const Command *find_command(const Command *const *commands, const char *name)
{
    for (const Command *const *command = commands; *command; command++)
        if (strcmp((*command)->name, name) == 0)
            return *command;
    return NULL;
}

static Status print_overview(const Command *const *commands)
{
    puts("Usage: kiln [COMMAND] [OPTION]... [FILE]...\n"
         "Compiles OpenCL C ahead of time into one file that runs on any OpenCL or Vulkan device.\n\n"
         "Commands:");
    for (const Command *const *command = commands; *command; command++)
        printf("  %-10s%s\n", (*command)->name, (*command)->summary);
    puts("\nWithout a command, kiln compiles:   kiln blur.cl -o blur.kfb\n"
         "For the options of a command:       kiln COMMAND --help\n"
         "For the versions in use:            kiln --version\n"
         "For the folder of make's rules:     kiln --data-dir");
    return STATUS_DONE;
}

static Status print_help(const Command *command)
{
    printf("Usage: kiln %s %s\n%s\n", command->name, command->usage, command->summary);
    options_print_help(command->options);
    if (command->details)
        printf("\n%s\n", command->details);
    return STATUS_DONE;
}

const char *commands_beside_self(Arena *arena, const char *path)
{
    char self[PATH_MAX];
    if (realpath("/proc/self/exe", self))
        return arena_printf(arena, "%s/%s", dirname(self), path);
    report_error(STATUS_BAD_INPUT, "cannot find kiln's own folder: %s", strerror(errno));
    return NULL;
}

Status commands_hand_over(Arena *arena, const char *program, const Words *arguments)
{
    char **argv = ARENA_ARRAY(arena, char *, arguments->count + 2);
    argv[0] = (char *)commands_beside_self(arena, program);
    if (!argv[0])
        return STATUS_BAD_INPUT;
    memcpy(argv + 1, arguments->items, arguments->count * sizeof *argv);
    execv(argv[0], argv);
    return report_error(STATUS_BAD_INPUT, "cannot run %s: %s", argv[0], strerror(errno));
}

/* A mistyped command would otherwise be taken for a file to compile. */
static Status check_not_mistyped(Arena *arena, const Command *const *commands, const char *word)
{
    if (strpbrk(word, "./-@") || access(word, F_OK) == 0)
        return STATUS_DONE;
    Suggestion suggestion = { .word = word };
    for (const Command *const *command = commands; *command; command++)
        suggest_consider(&suggestion, (*command)->name);
    if (!suggestion.nearest)
        return STATUS_DONE;
    return report_error(STATUS_BAD_USAGE, "'%s' is neither a command nor a file%s", word,
                        suggest_phrase(arena, &suggestion));
}

static Status run_command(Arena *arena, const Command *command, int argc, char **argv)
{
    Words words = { 0 };
    CommandLine line = { 0 };
    for (int i = 0; i < argc; i++) {
        if (!command->takes_response_files)
            VEC_PUSH(arena, &words, argv[i]);
        else if (!words_expand(arena, argv[i], &words, &line.response_files))
            return STATUS_BAD_USAGE;
    }
    if (!options_parse(arena, command->options, &words, &line))
        return STATUS_BAD_USAGE;
    if (line.wants_help)
        return print_help(command);
    if (line.operands.count > command->max_operands)
        return report_error(STATUS_BAD_USAGE, "unexpected '%s'; usage: kiln %s %s",
                            line.operands.items[command->max_operands], command->name, command->usage);
    if (line.operands.count < command->min_operands)
        return report_error(STATUS_BAD_USAGE, "too few arguments; usage: kiln %s %s", command->name, command->usage);
    return command->run(arena, &line);
}

static Status dispatch(Arena *arena, const Command *const *commands, int argc, char **argv)
{
    if (argc < 2)
        return report_error(STATUS_BAD_USAGE, "no input files; try 'kiln --help'");
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 || strcmp(argv[1], "help") == 0)
        return print_overview(commands);
    const Command *command = find_command(commands, argv[1]);
    if (!command) {
        Status status = check_not_mistyped(arena, commands, argv[1]);
        return status ? status : run_command(arena, commands[0], argc - 1, argv + 1);
    }
    if (!command->program)
        return run_command(arena, command, argc - 2, argv + 2);
    return commands_hand_over(arena, command->program, &(Words){ (const char **)argv + 1, (uint32_t)argc - 1 });
}

int commands_main(const Command *const *commands, int argc, char **argv)
{
    /* A write past the file size limit then fails like one to a full disk, and is cleaned up. */
    (void)signal(SIGXFSZ, SIG_IGN);
    Arena arena = { 0 };
    Status status = dispatch(&arena, commands, argc, argv);
    arena_release(&arena);
    if (fflush(stdout) != 0 || ferror(stdout))
        return report_error(STATUS_BAD_INPUT, "cannot write to standard output: %s", strerror(errno));
    return status;
}
