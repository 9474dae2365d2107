#include "steps.h"

#include <lob/detail/step.h>

#include <stdio.h>
#include <stdlib.h>

bool step_cap_allowed = false;

static int32_t most_steps = 0;

void lobi_note_step(int32_t step)
{
    if (step_cap_allowed) {
        return;
    }
    if (step >= LOBI_STEP_CAP) {
        fputs("the contact search reached its step cap\n", stderr);
        abort();
    }
    most_steps = step > most_steps ? step : most_steps;
}

__attribute__((destructor)) static void report_steps(void)
{
    if (most_steps > 0) {
        printf("longest contact search: %d steps of %d\n", most_steps, LOBI_STEP_CAP);
    }
}
