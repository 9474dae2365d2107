/* All that one call of lob_steer knows: the agent, the world, and the threats. Times count from the call. */
#ifndef LOBI_DODGE_SCENE_H
#define LOBI_DODGE_SCENE_H

#include "../motion/floor.h"
#include "../motion/missile.h"
#include "../scan/grid.h"
#include "mind.h"

/* The size of the threat list: the shots that the agent has noticed, and room for their bursts. */
enum { LOBI_THREAT_SLOTS = LOB_STEER_MAX_THREATS + 32 };

/* One leg of a shot, or a burst: an explosion at one of the places where that leg may end. */
typedef struct lobi_threat {
    int32_t index;      /* of the leg, in the scan */
    float earliest;     /* the threat cannot touch the agent before this time; a burst goes off then */
    float swept_until;  /* the leg has been cast against the world until this time; -1: not at all */
    float stopped_at;   /* when the world stops the leg; LOB_FOREVER if no cast has found that it does */
    float burst_radius; /* negative for a leg */
} lobi_threat;

static inline bool lobi_is_burst(const lobi_threat *threat) { return threat->burst_radius >= 0; }

/* One bit for each slot of the threat list. */
typedef struct lobi_threat_set {
    uint64_t words[(LOBI_THREAT_SLOTS + 63) / 64];
} lobi_threat_set;

static inline bool lobi_is_in_set(const lobi_threat_set *set, int32_t slot)
{
    return (set->words[(uint32_t)slot / 64] >> (uint32_t)slot % 64 & 1U) != 0;
}

static inline void lobi_add_to_set(lobi_threat_set *set, int32_t slot)
{
    set->words[(uint32_t)slot / 64] |= UINT64_C(1) << (uint32_t)slot % 64;
}

typedef struct lobi_missile_snapshot {
    lobi_missile_state state;
    int32_t ticks; /* flown since the start of the call */
} lobi_missile_snapshot;

/* The floor that the world's solids or the game's level provide. */
typedef struct lobi_terrain {
    bool exists;    /* otherwise the plane under the agent goes on for ever */
    bool overhangs; /* the agent stands on the rim of a ledge, with its centre over the drop */
    bool may_drop;  /* the wish itself leaps off a ledge, so a dodge may go over the ledge too */
    double depth;   /* from the agent's standing centre down to its feet */
    lobi_feet feet;
} lobi_terrain;

/* A scene points into itself, so do not copy it. */
typedef struct lobi_scene {
    const lob_agent *agent;
    lobi_controller controller;
    lobi_body body;
    bool is_crouched;
    lobi_vec up, plane;             /* each unit or zero; `plane` is a 2D game's normal */
    lob_vec3 wish;                  /* agent.wish, within that plane */
    lob_shape shape;                /* the agent's, or the bounding sphere of a vehicle that is not round */
    double size;                    /* the shape's bounding radius */
    double half_width, half_height; /* of the standing shape */
    /* Against solids, the agent is a stack of balls from -spine to +spine. Balls of the outer radius enclose the shape,
     * and balls of the inner radius fit inside it. The two are equal for a sphere or a capsule. */
    lobi_vec spine;
    double outer_radius, inner_radius;
    double excess_width; /* for a box: half_width, less its real half-width across its narrowest side */
    double slop;         /* a safety distance: a bound on how far the real controller strays from a course */

    lobi_probe probe;
    int32_t steps_left;        /* the work budget left (motion/work.h), shared with the probe */
    bool has_world, has_walls; /* whether anything can stop a shot, and whether anything can stop the agent */
    lobi_terrain terrain;
    const lob_collider *self; /* the agent among the world's allies; may be NULL */

    const lobi_grid *grid; /* the scan; may be NULL */
    const uint32_t *ids;   /* may be NULL */
    const lob_projectile *shots;
    int32_t shot_count;
    double horizon;      /* the scan's */
    double lookahead;    /* the longer of the horizon and missile_time */
    double known_radius; /* the threat list covers an agent that stays within this distance of where it is */
    bool has_overflow;   /* some threats did not fit in the list, and were dropped */
    int32_t count;
    lobi_threat threats[LOBI_THREAT_SLOTS];
    lobi_block bounds[LOBI_THREAT_SLOTS / LOBI_BLOCK]; /* each threat's bounds, for the broad phase (scan/sieve.h) */
    lobi_threat_set dodged; /* the threats being dodged: their hits count even beyond the horizon */

    double missile_time;     /* how long missiles are flown ahead */
    lob_status force_status; /* an error from a missile's force callback */
    /* Each missile's state after chasing an agent that follows the wish. Plans that start with the wish reuse it. */
    lobi_missile_snapshot checkpoints[LOB_STEER_MAX_MISSILES];
} lobi_scene;

/* Sets up the agent and the world from checked arguments. The scan, the missiles and the terrain are added later. */
void lobi_prepare_scene(lobi_scene *s, const lob_agent *agent, const lobi_memory *memory, const lob_world *world);

static inline double lobi_step_height(const lobi_scene *s)
{
    return s->agent->step > 0 ? (double)s->agent->step : LOBI_USUAL_STEP * s->half_height;
}

/* Returns agent.slope as rise over run, and a little more, so that a floor of exactly that slope is walkable. */
double lobi_max_gradient(const lob_agent *agent);

/* Returns the distance within which a threat is a near miss for a new plan. */
static inline double lobi_strict_margin(const lobi_scene *s) { return (double)s->agent->margin + 2 * s->slop; }

static inline bool lobi_can_jump(const lobi_scene *s) { return s->controller.jump_speed > 0 && !lobi_is_zero(s->up); }

static inline bool lobi_can_crouch(const lobi_scene *s)
{
    return s->agent->crouch > 0 && !lobi_is_zero(s->up) && s->body.altitude == 0 && !s->controller.is_vehicle;
}

/* Returns the part of a vector that the agent can move along. */
static inline lobi_vec lobi_horizontal(const lobi_scene *s, lobi_vec v)
{
    return lobi_perp_part(lobi_perp_part(v, s->up), s->plane);
}

/* Returns a shape that holds this one when it is shifted by up to `scale` x `v`, forwards or backwards. It is no larger
 * than needed if `v` lies along one of the shape's axes. */
static inline lob_shape lobi_extruded_shape(lob_shape shape, lobi_vec v, double scale)
{
    const lobi_frame frame = lobi_frame_of(&shape.rotation);
    const lobi_vec local = lobi_to_local(&frame, v);
    const lobi_vec growth = {fabs(local.x), fabs(local.y), fabs(local.z)};
    shape.half_extents = lobi_to_vec3(lobi_add_scaled(lobi_widen(shape.half_extents), growth, scale));
    return shape;
}

/* Returns the steps that a call of lobi_contact_time costs. Curves, corners and drag each double them. */
static inline int32_t lobi_contact_cost(const lobi_ball *ball, const lobi_leg *leg, const lob_shape *shape)
{
    const bool curves = !lobi_is_zero(ball->leg.curve.acceleration) || !lobi_is_zero(leg->curve.acceleration);
    return LOBI_CONTACT_COST * (1 + curves) * (1 + !lobi_is_sphere(shape)) *
           (1 + (ball->leg.curve.drag + leg->curve.drag > 0));
}

/* Returns whether the world lets a ray through at this time. If the budget has run out, it returns `if_unknown`. */
bool lobi_is_ray_free(lobi_scene *s, lob_sweep_kind kind, lobi_vec from, lobi_vec to, double time, bool if_unknown);

/* Returns whether the budget allows a test against solids. A spent budget also sets probe.status to LOB_CUT_SHORT. */
static inline bool lobi_may_test_solids(lobi_scene *s)
{
    if (s->probe.status == LOB_OK && s->steps_left < 0) {
        s->probe.status = LOB_CUT_SHORT;
    }
    return s->steps_left >= 0 || s->probe.world->solid_count == 0;
}

/* Writes an ally's expected motion: straight on, along the agent's floor. Returns false for the agent itself. */
bool lobi_predict_ally(const lobi_scene *s, int32_t index, lob_collider *ally);

#endif
