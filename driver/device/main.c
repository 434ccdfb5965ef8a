/* kiln-device: the commands of kiln that need OpenCL or Vulkan. kiln hands over to it. */
#include "driver/commands.h"

static const Command *const commands[] = { &command_run, &command_devices, &command_select, NULL };

int main(int argc, char **argv)
{
    return commands_main(commands, argc, argv);
}
