/* Linked ahead of the library, this takes the place of its quick search, so that the complete one does all the work. */
#include "../../src/weapon/arc_search.h"

/* The rest of that file is still needed. */
bool unused_newton_arc(lobi_solver *solver, bool high, lobi_trial *trial);
#define lobi_newton_arc unused_newton_arc
#include "../../src/weapon/arc_newton.c" /* NOLINT(bugprone-suspicious-include) */
#undef lobi_newton_arc

bool lobi_newton_arc(lobi_solver *solver, bool high, lobi_trial *trial)
{
    (void)solver;
    (void)high;
    (void)trial;
    return false;
}
