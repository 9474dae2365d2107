/* The parts of lob_shot_odds that lob_best_shot shares. */
#ifndef LOBI_WEAPON_ODDS_H
#define LOBI_WEAPON_ODDS_H

#include "../library.h"

/* Returns LOB_OK, or what is wrong with the targets. */
lob_status lobi_check_targets(const lob_target *targets, int32_t count);

/* Returns `copy`, with a plane, if lobi_infer_plane finds one for every target. Otherwise returns `world`. */
const lob_world *lobi_infer_plane_for(const lob_weapon *weapon, const lob_target *targets, int32_t count,
                                      const lob_world *world, lob_world *copy);

typedef struct lobi_rating {
    lob_odds odds;
    int32_t target; /* the index of the target with the most expected damage; or -1 */
} lobi_rating;

/* lob_shot_odds for checked arguments. With `as_planned`, every target's uncertainty is taken as 0. */
lobi_rating lobi_rate_shot(const lob_weapon *weapon, const lob_shot *shot, const lob_target *targets, int32_t count,
                           const lob_world *world, bool as_planned);

#endif
