/* The kiln program: its table of commands. */
#include "config.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "driver/commands.h"
#include "module/validate.h"

/* Loading OpenCL and Vulkan would slow every compilation, so the commands that need a device are another program. */
#define ON_DEVICE(command_name, text) \
    (&(const Command){ .name = (command_name), .summary = (text), .program = "kiln-device" })

/* In the order of --help. */
static const Command *const commands[] = {
    &command_compile,
    &command_targets,
    &command_list,
    &command_extract,
    &command_verify,
    &command_bundle,
    ON_DEVICE("devices", "List this machine's OpenCL and Vulkan devices, or write their profiles"),
    ON_DEVICE("select", "Show which variant of a bundle a device gets, and why"),
    ON_DEVICE("run", "Launch a kernel of a bundle and print its results"),
    NULL,
};

static Status print_data_folder(void)
{
    Arena arena = { 0 };
    char folder[PATH_MAX];
    const char *path = commands_beside_self(&arena, KILN_DATA_DIR);
    Status status = path ? STATUS_DONE : STATUS_BAD_INPUT;
    if (path && (!realpath(path, folder) || puts(folder) < 0))
        status = report_error(STATUS_BAD_INPUT, "there is no %s; is this kiln installed?", path);
    arena_release(&arena);
    return status;
}

int main(int argc, char **argv)
{
    if (argc == 2 && strcmp(argv[1], "--version") == 0)
        return printf("kiln %s\nLLVM %s, SPIRV-Tools %s\n", PACKAGE_VERSION, KILN_LLVM_VERSION,
                      validate_tools_version()) < 0;
    if (argc == 2 && strcmp(argv[1], "--data-dir") == 0)
        return print_data_folder();
    return commands_main(commands, argc, argv);
}
