/* The state of a sphere cast against the world: its budget, its tolerances, and the surface that it finds. */
#ifndef LOBI_MOTION_PROBE_H
#define LOBI_MOTION_PROBE_H

#include "../math/geometry.h"
#include "path.h"
#include "work.h"

/* A surface's owner is the ground plane, the game's level, or the index of a solid. */
enum { LOBI_GROUND = -1, LOBI_LEVEL = -2 };

/* Engines' normals for one flat floor differ by up to about a degree, which has this cosine. */
#define LOBI_SAME_FLOOR 0.9998

/* A floor is at most 45 degrees steep. This is a little less than that cosine, so that exactly 45 counts. */
#define LOBI_FLOOR_COSINE 0.707

/* A velocity or acceleration counts as tangent to a surface if its normal component is below this fraction of it. */
#define LOBI_TANGENT_EPS LOBI_TINY(30)

/* A contact. `point` is the ball's centre, so the plane through it is the surface moved out by the radius. */
typedef struct lobi_surface {
    double time; /* LOBI_NEVER if there is no contact */
    lobi_vec point, normal;
    lobi_vec velocity, acceleration; /* the surface's own, at `time` */
    int32_t owner;
    bool supports; /* the ball lies, slides or rolls on it */
    bool glides;   /* the ball hit it without a rebound, and moves along it */
    bool scrapes;  /* the ball comes to rest when its hops on this surface die away */
} lobi_surface;

#define LOBI_NO_SURFACE ((lobi_surface){.time = LOBI_NEVER})

/* Everything that one query needs to cast a ball against the world, and what it has learned so far. */
typedef struct lobi_probe {
    const lob_world *world; /* checked, and not NULL */
    lob_sweep_kind kind;
    double radius;
    double tolerance;             /* as the caller gave it */
    double min_sag;               /* chords may sag this much even if the tolerance is finer; hits are still refined */
    double travelled;             /* the length of the path before this leg */
    const lobi_surface *touching; /* the surfaces that the ball touches at the start of the leg */
    int32_t touching_count;
    /* Many engines' casts skip a surface that they start on or very near. So a chord starts this far from every known
     * surface: those in `touching`, and `ahead`. It is 0 until lobi_measure_standoff has found it. */
    double standoff;
    int32_t standoff_tries;
    lobi_surface ahead; /* the last surface that a shot's sweep found, perhaps beyond the end of its chord */
    bool lacks_normal;  /* the game's last hit came without a normal */
    int32_t sweeps_left;
    double swept_until;  /* if the sweeps run out, the leg is known to be free until this time */
    lob_status status;   /* LOB_OK, an error for a bad answer, or LOB_CUT_SHORT if a budget ran out */
    int32_t *steps_left; /* the caller's budget, which pays for all the probe's work; may be NULL */
} lobi_probe;

static inline void lobi_charge(const lobi_probe *probe, int32_t steps)
{
    if (probe->steps_left != NULL && *probe->steps_left >= 0) {
        *probe->steps_left -= steps;
    }
}

static inline bool lobi_is_out_of_steps(const lobi_probe *probe)
{
    return probe->steps_left != NULL && *probe->steps_left < 0;
}

/* Returns a probe of the same kind for another world's ground and solids. It shares the steps, and has no sweeps. */
static inline lobi_probe lobi_probe_for_world(const lobi_probe *probe, const lob_world *world, double radius)
{
    return (lobi_probe){
        world, probe->kind, radius, .travelled = radius, .status = LOB_OK, .steps_left = probe->steps_left};
}

static inline lobi_probe lobi_probe_of(const lob_world *world, lob_sweep_kind kind, double radius, double tolerance,
                                       int32_t sweeps)
{
    static const lob_world empty = {.solid_count = 0};
    world = world != NULL ? world : &empty;
    return (lobi_probe){world, kind, radius, tolerance, .travelled = radius, .sweeps_left = sweeps, .status = LOB_OK};
}

/* Resets the probe for casts of another kind or radius. The budgets and the standoff carry over. */
static inline void lobi_set_probe(lobi_probe *probe, lob_sweep_kind kind, double radius)
{
    probe->kind = kind;
    probe->radius = probe->travelled = radius;
    probe->ahead.normal = lobi_zero();
}

/* Returns the gap that counts as touching: a few roundings of the game's floats, at this position and distance. */
static inline double lobi_skin(lobi_vec position, double travelled)
{
    return LOBI_FLOAT_SLACK * (lobi_l1_norm(position) + travelled);
}

/* The default tolerance, as a fraction of the distance travelled: 6 mm after 100 m. */
#define LOBI_USUAL_TOLERANCE LOBI_TINY(14)

/* Returns the tolerance in force: `given`, or the default if that is 0, but never finer than the legs' floats. */
static inline double lobi_tolerance(double given, lobi_vec position, double travelled)
{
    return lobi_max(given > 0 ? given : LOBI_USUAL_TOLERANCE * travelled,
                    2 * LOBI_HALF_ULP * (lobi_l1_norm(position) + travelled));
}

/* Returns whether `normal` matches, to within `cosine`, the normal of a surface that supports the ball. */
static inline bool lobi_is_supporting(const lobi_probe *probe, lobi_vec normal, double cosine)
{
    bool found = false;
    for (int32_t i = 0; i < probe->touching_count; ++i) {
        found = found || (probe->touching[i].supports && lobi_dot(probe->touching[i].normal, normal) >= cosine);
    }
    return found;
}

#endif
