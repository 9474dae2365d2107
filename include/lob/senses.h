/* Fair play: what an agent may know, how soon it may act, and how well it shoots. */
#ifndef LOB_SENSES_H
#define LOB_SENSES_H

#include "aim.h"

typedef struct lob_senses {
    lob_vec3 position;
    lob_vec3 facing;     /* any length; zero: it looks all round */
    float field_of_view; /* the cone's whole angle, in radians up to 2 pi */
    float range;         /* may be LOB_FOREVER */
    float reaction;      /* from noticing a threat until it may act */
} lob_senses;

/* LOB_OK if the point is within the view cone and range, or else LOB_NONE. Walls are the game's to check. */
LOB_API lob_status lob_sees(const lob_senses *senses, lob_vec3 point);

/* One remembered threat. An agent's memory is an array of these, zeroed at first. The fields are private. */
typedef struct lob_sighting {
    uint32_t id, age;
    float delay;
} lob_sighting;

typedef struct lob_awareness {
    lob_status status; /* LOB_OK: noticed. LOB_NONE: not. LOB_NO_ROOM: seen, but the memory is full of live threats */
    float delay;       /* what is left of the reaction time */
} lob_awareness;

/* Ask this of each nearby threat, each frame. The reaction time starts when a threat is first seen, and from then on
 * it stays noticed, in view or not. Only a threat that is no longer asked about gives up its place in `memory`.
 * `id` names one shot: give a reused projectile a new one. */
LOB_API lob_awareness lob_notice(const lob_senses *senses, lob_sighting *memory, int32_t capacity, uint32_t id,
                                 lob_vec3 position);

/* Counts the reaction times down by `dt`. Call it once a frame. */
LOB_API lob_status lob_sightings_tick(lob_sighting *memory, int32_t capacity, float dt);

typedef struct lob_marksman {
    float skill;           /* from 0, no lead and the whole spread, to 1, which is lob_aim */
    float spread;          /* the largest error at skill 0, in radians up to pi */
    lob_vec3 plane_normal; /* the error turns the barrel about this, such as +z in 2D; zero: any way */
} lob_marksman;

/* lob_aim by a fallible shooter. The same seed gives the same shot. `status` and `time` are what the shooter
 * believes; `point` is where the target really is then, and `miss` how far off the shot really is. */
LOB_API lob_shot lob_aim_skilled(const lob_launcher *launcher, const lob_body *target, const lob_marksman *marksman,
                                 uint32_t seed);

/* A warning shot: it passes the target towards `side`, and its surface stays `clearance` from the target's for its
 * whole flight. A zero `side` is any side. LOB_TRAPPED, with no shot: every shot to that side would come too close. */
LOB_API lob_shot lob_aim_near_miss(const lob_launcher *launcher, const lob_collider *target, lob_vec3 side,
                                   float clearance);

#endif
