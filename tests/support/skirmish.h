/* A shell among people on flat ground, stepped as a game would. It shares no code with the library. */
#ifndef TESTS_SKIRMISH_H
#define TESTS_SKIRMISH_H

#include <lob/odds.h>

#include <math.h>
#include <string.h>

#ifdef __cplusplus
extern "C" {
#endif

#include "level.h"

enum { MOST_PEOPLE = LOB_ODDS_MAX_TARGETS, MOST_FRIENDS = 4, MOST_WALLS = 4 };

/* Y is up, and the ground is at 0. Those with gravity keep their height. */
typedef struct skirmish {
    lob_weapon gun;
    lob_target targets[MOST_PEOPLE];
    lob_collider allies[MOST_FRIENDS], walls[MOST_WALLS];
    int32_t count, ally_count, wall_count;
    bool stops_blasts;
    lob_vec3 plane_normal;
    level map; /* the walls and the ground, for skirmish_world */
    lob_collider solids[MOST_WALLS + 1];
} skirmish;

lob_target person_at(float x, float z, lob_vec3 velocity);

/* A mortar at the origin, and a group of walkers 25 to 55 m from it, with allies near. */
void gather_group(skirmish *s, rng *source, int32_t count, int32_t ally_count);

/* With the ground and the walls as solids, or behind a sweep. It points into the skirmish. */
lob_world skirmish_world(skirmish *s, bool by_sweep);

typedef struct aftermath {
    real damage;
    bool touches, harms_ally;
    wide burst;
} aftermath;

/* Each target is off its path by its entry in `strays` x the time^1.5, or as far as the walls let it. That may be NULL.
 */
aftermath play_shot(const skirmish *s, const lob_shot *shot, const wide *strays);

/* The mean of many plays, with targets that stray by the law in <lob/odds.h>. */
lob_odds simulate_odds(const skirmish *s, const lob_shot *shot, rng *source, int32_t plays);

/* The most damage that spares the allies, of shots at a fine grid of points on the ground. */
real best_on_grid(const skirmish *s, real spacing);

#ifdef __cplusplus
}
#endif

#endif
