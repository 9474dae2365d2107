/* What one shot does to one target, if nobody else is in its way. */
#ifndef LOBI_WEAPON_EXPOSURE_H
#define LOBI_WEAPON_EXPOSURE_H

#include "../motion/fit.h"
#include "../motion/walker.h"

/* A shot that has been flown, until it ends. */
typedef struct lobi_flown_shot {
    lobi_path path;
    lobi_window flight;
    double radius, blast, falloff;
    bool bursts; /* at the end of its flight; otherwise it has only left the scene */
} lobi_flown_shot;

/* A blast, on one target. */
typedef struct lobi_splash {
    float chance, damage; /* the damage is the expected fraction of a full hit */
} lobi_splash;

/* Direct hits on a target that strays are kept in three lots: early, on time, and late. */
enum { LOBI_STRIKE_LOTS = 3 };

/* It is kept in floats, since there is one for each target. */
typedef struct lobi_exposure {
    float chances[LOBI_STRIKE_LOTS], times[LOBI_STRIKE_LOTS]; /* of direct hits */
    lobi_splash last_splash;     /* of the burst at the flight's end, where there was no direct hit */
    bool is_near;                /* the rest is set only then */
    float time;                  /* when the shot passes nearest */
    lob_vec3 position, velocity; /* of the target's path then */
} lobi_exposure;

static inline double lobi_worth_of(const lob_target *target) { return target->worth > 0 ? (double)target->worth : 1; }

/* The median of its straying after a time. */
static inline double lobi_median_stray(double uncertainty, double time) { return uncertainty * time * lobi_sqrt(time); }

/* A target's legs; or `course`, made from its body. */
lobi_path lobi_path_of_target(const lob_target *target, lob_leg *course);

/* Against its gravity; or zero. */
lobi_vec lobi_up_of_target(const lob_target *target);

/* `uncertainty` stands for the target's own. */
lobi_exposure lobi_expose(lobi_probe *probe, const lobi_flown_shot *shot, const lob_target *target, double uncertainty);

/* What a burst on someone else does to an exposed target. It is a rougher figure, from `samples` samples. */
lobi_splash lobi_splash_on(lobi_probe *probe, const lobi_flown_shot *shot, const lob_target *target,
                           const lobi_exposure *exposure, double uncertainty, lobi_point burst, int32_t samples);

#endif
