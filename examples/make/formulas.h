/* The blur's weights, for the kernel and for the host that checks it: row 4 of Pascal's triangle in each direction. */
#ifndef FORMULAS_H
#define FORMULAS_H

#define BLUR_RADIUS 2
#define BLUR_TOTAL 256

static inline int blur_weight(int distance)
{
    if (distance == 0)
        return 6;
    return distance * distance == 1 ? 4 : 1;
}

#endif
