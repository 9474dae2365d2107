/* Explains a history as going to and fro: in a rhythm, or at random. */
#ifndef LOBI_MOTION_WEAVE_H
#define LOBI_MOTION_WEAVE_H

#include "history.h"

enum { LOBI_WEAVE_STEPS = 48 };

typedef struct lobi_weave {
    const lobi_history *history;
    double gap;    /* the mean time between reversals */
    double period; /* 0 if it keeps no rhythm */
    lobi_vec drift;
    /* Without a rhythm: where it is, its velocity to one side, and at even steps how many seconds of that it has most
     * likely gained. */
    lobi_vec position, swing;
    double gained[LOBI_WEAVE_STEPS + 1];
} lobi_weave;

/* Whether it weaves. It borrows the history. */
bool lobi_find_weave(const lobi_history *history, lobi_weave *weave);

lobi_vec lobi_weave_at(const lobi_weave *weave, double time);

#endif
