/* The commands of kiln. Each is a Command in a file of its own, and a row of the table in main.c. */
#ifndef KILN_DRIVER_COMMANDS_H
#define KILN_DRIVER_COMMANDS_H

#include "driver/options.h"
#include "driver/report.h"
#include "util/arena.h"

typedef struct Command {
    const char *name;
    const char *usage;     /* what follows the name: "BUNDLE [--json]" */
    const char *summary;   /* one line for kiln --help */
    const char *details;   /* paragraphs that end the command's own --help, or NULL */
    const Option *options; /* ends with an empty row; NULL if there are none. --help needs no row */
    uint32_t min_operands, max_operands;
    bool takes_response_files; /* @FILE stands for the words in it */
    /* Standard output is flushed and checked by the caller. */
    Status (*run)(Arena *arena, const CommandLine *line);
    const char *program; /* instead of run: the program beside this one that takes over, with the same arguments */
} Command;

/* A path relative to the folder of this program, or NULL after reporting. */
const char *commands_beside_self(Arena *arena, const char *path);
/* Replaces this process by the program of that name in its own folder. Returns only after reporting a failure. */
Status commands_hand_over(Arena *arena, const char *program, const Words *arguments);

/* The whole of main(). commands ends with NULL, and its first is the default. */
int commands_main(const Command *const *commands, int argc, char **argv);

extern const Command command_bundle;
extern const Command command_compile;
extern const Command command_devices;
extern const Command command_extract;
extern const Command command_list;
extern const Command command_run;
extern const Command command_select;
extern const Command command_targets;
extern const Command command_verify;

#endif
