/* What the kernel and the host agree on. */
#ifndef BINS_H
#define BINS_H

#define BIN_COUNT 256
#define GROUP_SIZE 64

#endif
