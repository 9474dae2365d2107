/* All that one call of lob_steer knows: the agent, the world, and the threats. */
#ifndef LOBI_DODGE_SCENE_H
#define LOBI_DODGE_SCENE_H

#include "../motion/floor.h"
#include "../motion/missile.h"
#include "../scan/grid.h"
#include "mind.h"

/* The threats that it has noticed, and room for their bursts. */
enum { LOBI_MAX_KNOWN = LOB_STEER_MAX_THREATS + 32 };

/* A leg of a shot, or one of the places where it may burst. */
typedef struct lobi_threat {
    int32_t index; /* in the scan */
    float soon;    /* it cannot touch the agent before this; a burst goes off then */
    float checked; /* the world has been asked about its flight until this time */
    float end;     /* when the world stops it */
    float blast;   /* a burst's radius; negative for a leg */
} lobi_threat;

/* Places in the scene's list of threats, a bit each. */
typedef struct lobi_threat_set {
    uint64_t words[(LOBI_MAX_KNOWN + 63) / 64];
} lobi_threat_set;

static inline bool lobi_is_in_set(const lobi_threat_set *set, int32_t place)
{
    return (set->words[(uint32_t)place / 64] >> (uint32_t)place % 64 & 1U) != 0;
}

static inline void lobi_add_to_set(lobi_threat_set *set, int32_t place)
{
    set->words[(uint32_t)place / 64] |= UINT64_C(1) << (uint32_t)place % 64;
}

/* A missile at a time from now. */
typedef struct lobi_homing {
    lobi_missile_state state;
    int32_t ticks;
} lobi_homing;

/* The floors of the world's solids and level. */
typedef struct lobi_terrain {
    bool exists;    /* otherwise the body's own floor goes on for ever */
    bool overhangs; /* it stands on a rim, with its centre beyond that */
    double depth;   /* of the floor below its standing centre */
    lobi_feet feet;
} lobi_terrain;

/* It points into itself, so it is not to be copied. */
typedef struct lobi_scene {
    const lob_agent *agent;
    lobi_controller controller;
    lobi_body body;
    bool is_crouched;
    lobi_vec up, plane; /* unit or zero; the second is a 2D game's normal */
    lob_vec3 wish;      /* within that plane */
    lob_shape shape;
    double size;                    /* the radius that holds that */
    double half_width, half_height; /* of its standing shape */
    /* Against solids it is a stack of balls from -spine to spine. Those of the first radius hold it, and those of the
     * second lie within it: for a sphere or a capsule they are the same. */
    lobi_vec spine;
    double outer_radius, inner_radius;
    double slimming; /* how much less than its half-width a box reaches, across its narrowest side */
    double slop;     /* room for error: more than the controller strays from lob's legs between steps */

    lobi_probe probe;
    int32_t steps_left;        /* the call's one budget, which the probe spends too */
    bool has_world, has_walls; /* anything that stops a shot; and anything that stops the agent */
    lobi_terrain terrain;
    const lob_collider *self; /* among the allies; may be NULL */

    const lobi_grid *grid; /* may be NULL, */
    const uint32_t *ids;   /* and so may this */
    const lob_projectile *shots;
    int32_t shot_count;
    double horizon;     /* the scan's */
    double foresight;   /* the same, or for as long as a missile flies */
    double zone;        /* the threats are those that can reach this far from the agent */
    bool has_forgotten; /* there are more threats than it has room for */
    int32_t count;
    lobi_threat threats[LOBI_MAX_KNOWN];
    lobi_block bounds[LOBI_MAX_KNOWN / LOBI_BLOCK]; /* of the same, for the scan's sieve */
    lobi_threat_set dodged; /* those that must miss altogether, and not just within the horizon */

    double missile_time; /* how long missiles are flown ahead */
    lob_status fault;    /* of a missile's force */
    /* Each missile, flown part of the way against the wish. Plans that start with the wish go on from there. */
    lobi_homing checkpoints[LOB_STEER_MAX_MISSILES];
} lobi_scene;

/* All but the threats, the missiles and the terrain. The arguments are checked. */
void lobi_prepare_scene(lobi_scene *s, const lob_agent *agent, const lobi_memory *memory, const lob_world *world);

static inline double lobi_step_of(const lobi_scene *s)
{
    return s->agent->step > 0 ? (double)s->agent->step : LOBI_USUAL_STEP * s->half_height;
}

/* As a gradient, and a little more, so that a floor of exactly that slope counts. */
double lobi_slope_of(const lob_agent *agent);

static inline bool lobi_can_jump(const lobi_scene *s) { return s->controller.jump_speed > 0 && !lobi_is_zero(s->up); }

static inline bool lobi_can_crouch(const lobi_scene *s)
{
    return s->agent->crouch > 0 && !lobi_is_zero(s->up) && s->body.altitude == 0 && !s->controller.is_vehicle;
}

/* The part of a vector that the agent can move along. */
static inline lobi_vec lobi_horizontal(const lobi_scene *s, lobi_vec v)
{
    return lobi_flatten(lobi_flatten(v, s->up), s->plane);
}

/* Of lobi_contact_time, in steps. Curves, corners and drag each double it. */
static inline int32_t lobi_contact_cost(const lobi_ball *ball, const lobi_leg *leg, const lob_shape *shape)
{
    const bool curves = !lobi_is_zero(ball->leg.curve.acceleration) || !lobi_is_zero(leg->curve.acceleration);
    return LOBI_CONTACT_COST * (1 + curves) * (1 + !lobi_is_sphere(shape)) *
           (1 + (ball->leg.curve.drag + leg->curve.drag > 0));
}

/* Whether the world lets a ray through at this time. If the budget has run out, the answer is `in_doubt`. */
bool lobi_is_ray_free(lobi_scene *s, lob_sweep_kind kind, lobi_vec from, lobi_vec to, double time, bool in_doubt);

/* Whether there is budget left to ask the solids. If not, the probe is cut short. */
static inline bool lobi_may_ask_solids(lobi_scene *s)
{
    if (s->probe.status == LOB_OK && s->steps_left < 0) {
        s->probe.status = LOB_CUT_SHORT;
    }
    return s->steps_left >= 0 || s->probe.world->solid_count == 0;
}

/* An ally as the agent expects it to go on: straight, and on the floor. Fails for the agent itself. */
bool lobi_expect_ally(const lobi_scene *s, int32_t index, lob_collider *ally);

#endif
