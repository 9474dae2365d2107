/* lob_shot_odds, as lob_best_shot needs it. */
#ifndef LOBI_WEAPON_ODDS_H
#define LOBI_WEAPON_ODDS_H

#include "../library.h"

/* LOB_OK, or what is wrong with them. */
lob_status lobi_check_targets(const lob_target *targets, int32_t count);

/* lobi_infer_plane, for all the targets. */
const lob_world *lobi_infer_plane_for(const lob_weapon *weapon, const lob_target *targets, int32_t count,
                                      const lob_world *world, lob_world *copy);

typedef struct lobi_rating {
    lob_odds odds;
    int32_t target; /* the one that it should harm most; or -1 */
} lobi_rating;

/* For checked arguments. With `as_planned`, every target keeps to its path. */
lobi_rating lobi_rate_shot(const lob_weapon *weapon, const lob_shot *shot, const lob_target *targets, int32_t count,
                           const lob_world *world, bool as_planned);

#endif
