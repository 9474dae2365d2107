/* A ball that is cast into the world, the budget that this spends, and the surface that it finds. */
#ifndef LOBI_MOTION_PROBE_H
#define LOBI_MOTION_PROBE_H

#include "../math/geometry.h"
#include "path.h"
#include "work.h"

/* A surface belongs to one of these, or to the solid with that index. */
enum { LOBI_GROUND = -1, LOBI_LEVEL = -2 };

/* Engines' normals for one flat floor differ by up to about a degree, which has this cosine. */
#define LOBI_SAME_FLOOR 0.9998

/* A floor is at most 45 degrees steep. This is a little less than that cosine, so that exactly 45 counts. */
#define LOBI_FLOOR_COSINE 0.707

/* The tangent plane at a contact, through the ball's centre. */
typedef struct lobi_surface {
    double time; /* LOBI_NEVER if there is no contact */
    lobi_vec point, normal;
    lobi_vec velocity, acceleration; /* its own, at that time */
    int32_t owner;
    bool supports; /* the ball lies, slides or rolls on it */
    bool glides;   /* the ball met it without a rebound, and runs along it */
    bool scrapes;  /* its hops on this surface end with the ball lying still */
} lobi_surface;

#define LOBI_NO_SURFACE ((lobi_surface){.time = LOBI_NEVER})

/* One query's dealings with the world. */
typedef struct lobi_probe {
    const lob_world *world; /* checked, and not NULL */
    lob_sweep_kind kind;
    double radius;
    double tolerance; /* as the caller gave it */
    double least_sag; /* a chord may always stray this far from a curve, until it hits something */
    double travelled; /* the length of the path before this leg */
    const lobi_surface *touching;
    int32_t touching_count;
    /* Many casts skip a surface that they start on, or very near. So a chord starts this far off any known one: those
     * that the ball touches, and `ahead`, which a chord's overshoot has met. It is 0 until it has been measured. */
    double standoff;
    int32_t standoff_tries;
    lobi_surface ahead;
    bool lacks_normal; /* the last answer had none */
    int32_t sweeps_left;
    double swept_until;  /* if they run out: how far the leg was found free */
    lob_status status;   /* LOB_OK until a sweep answers nonsense, or they run out: LOB_CUT_SHORT */
    int32_t *steps_left; /* the caller's budget, which all that the probe does is charged to; may be NULL */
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

/* The same question to other solids, on the same budget. */
static inline lobi_probe lobi_probe_within(const lobi_probe *probe, const lob_world *world, double radius)
{
    return (lobi_probe){
        world, probe->kind, radius, .travelled = radius, .status = LOB_OK, .steps_left = probe->steps_left};
}

static inline lobi_probe lobi_probe_of(const lob_world *world, lob_sweep_kind kind, double radius, double tolerance,
                                       int32_t sweeps)
{
    static const lob_world empty = {.solid_count = 0};
    return (lobi_probe){world != NULL ? world : &empty,
                        kind,
                        radius,
                        tolerance,
                        .travelled = radius,
                        .sweeps_left = sweeps,
                        .status = LOB_OK};
}

/* Sets what the next questions are about. */
static inline void lobi_set_probe(lobi_probe *probe, lob_sweep_kind kind, double radius)
{
    probe->kind = kind;
    probe->radius = probe->travelled = radius;
    probe->ahead.normal = lobi_zero();
}

/* The gap that counts as touching, this far along a path: a few roundings of the floats that the game works in. */
static inline double lobi_skin(lobi_vec position, double travelled)
{
    return LOBI_FLOAT_SLACK * (lobi_size(position) + travelled);
}

/* The default tolerance, as a fraction of the travelled so far: 6 mm after 100 m. */
#define LOBI_USUAL_TOLERANCE LOBI_TINY(14)

/* No tolerance is finer than the floats that hold the legs. */
static inline double lobi_tolerance(double given, lobi_vec position, double travelled)
{
    return lobi_max(given > 0 ? given : LOBI_USUAL_TOLERANCE * travelled,
                    2 * LOBI_HALF_ULP * (lobi_size(position) + travelled));
}

/* Whether a normal is, to within `cosine`, that of a surface that supports the ball. */
static inline bool lobi_is_supporting(const lobi_probe *probe, lobi_vec normal, double cosine)
{
    bool found = false;
    for (int32_t i = 0; i < probe->touching_count; ++i) {
        found = found || (probe->touching[i].supports && lobi_dot(probe->touching[i].normal, normal) >= cosine);
    }
    return found;
}

#endif
