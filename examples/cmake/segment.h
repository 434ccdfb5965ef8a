/* What the kernel and the host agree on. */
#ifndef SEGMENT_H
#define SEGMENT_H

#define SEGMENT_NUMBERS 65536 /* that one work-group sieves */
#define SEGMENT_WORKERS 32

#endif
