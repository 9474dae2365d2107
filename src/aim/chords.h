/* Asks the game's level about a shot. Unlike lobi_sweep_leg, this needs no exact contact, so its chords are as long as
 * the path's real sag allows. */
#ifndef LOBI_AIM_CHORDS_H
#define LOBI_AIM_CHORDS_H

#include "../motion/sweep.h"
#include "passage.h"

/* For the grown shot, over at most so many chords from the window's start. */
bool lobi_level_blocks(lobi_passage *p, lobi_window window, int32_t most_chords);

/* Many casts skip a collider that they start in. So if the grown shot may have started in one, this sweeps the shot
 * itself. Ask it once the grown shot has passed. */
bool lobi_is_blocked_unseen(lobi_passage *p, lobi_vec direction);

/* One sweep at the shot's own size. */
lobi_obstacle lobi_sweep_straight(const lobi_passage *p, lobi_window window, lobi_vec from, lobi_vec to);

#endif
