/* Prints what run_workarounds.py needs of the table of workarounds, a row on each line with tabs between. */
#include <stdio.h>

#include "target/workarounds.h"

int main(void)
{
    for (size_t i = 0; i < WORKAROUND_COUNT; i++) {
        const Workaround *row = &workaround_table[i];
        printf("%s\t%s\t%s\t%s\n", row->name, row->driver, row->test, row->for_speed ? "speed" : "results");
    }
    return 0;
}
