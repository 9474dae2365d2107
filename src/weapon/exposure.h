/* A target's exposure: what one shot would do to it, if no other target were in the line of fire. */
#ifndef LOBI_WEAPON_EXPOSURE_H
#define LOBI_WEAPON_EXPOSURE_H

#include "../motion/fit.h"
#include "../motion/walker.h"

/* A shot's predicted flight. */
typedef struct lobi_flown_shot {
    lobi_path path;
    lobi_window flight;
    double radius, blast, falloff;
    bool bursts; /* the flight ends in an impact or with the fuse; otherwise the shot has only left the scene */
} lobi_flown_shot;

/* The splash damage of one burst to one target. */
typedef struct lobi_splash {
    float chance, damage; /* the chance that the blast reaches it; and the expected fraction of a full hit */
} lobi_splash;

/* Direct hits on an uncertain target are binned by time: early, on time and late. A certain target uses bin 0. */
enum { LOBI_HIT_BINS = 3 };

/* This holds floats to save stack, since there is one for each target. */
typedef struct lobi_exposure {
    float chances[LOBI_HIT_BINS], times[LOBI_HIT_BINS]; /* of a direct hit in each bin */
    lobi_splash end_splash;      /* from the burst at the flight's end, in the cases with no direct hit */
    bool is_near;                /* false if the shot cannot affect the target; all else is then zero */
    float time;                  /* of the shot's closest approach */
    lob_vec3 position, velocity; /* of the target's path at that time */
} lobi_exposure;

static inline lobi_point lobi_end_of_flight(const lobi_flown_shot *shot)
{
    return (lobi_point){shot->flight.until, lobi_position_at(&shot->path, shot->flight.until)};
}

static inline double lobi_worth_of(const lob_target *target) { return target->worth > 0 ? (double)target->worth : 1; }

/* Returns the median distance between a target and its path after `time`. */
static inline double lobi_median_stray(double uncertainty, double time) { return uncertainty * time * lobi_sqrt(time); }

/* Returns the target's legs. If it has none, the path points to `course`, a leg that is made from its body. */
lobi_path lobi_path_of_target(const lob_target *target, lob_leg *course);

/* Returns the unit vector against the target's gravity, or zero if it has none. */
lobi_vec lobi_up_of_target(const lob_target *target);

/* Returns the target's exposure to the shot. `uncertainty` overrides the target's own. */
lobi_exposure lobi_expose(lobi_probe *probe, const lobi_flown_shot *shot, const lob_target *target, double uncertainty);

/* Returns the splash on a bystander when the shot hits another target. It is rougher than lobi_expose's: it
 * extrapolates the exposure's position in a straight line, and lets the bystander stray through walls. */
lobi_splash lobi_bystander_splash(lobi_probe *probe, const lobi_flown_shot *shot, const lob_target *target,
                                  const lobi_exposure *exposure, double uncertainty, lobi_point burst, int32_t samples);

#endif
