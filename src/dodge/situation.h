/* All that one call of lob_steer knows: the agent, the threats that it has reacted to, and the world. */
#ifndef LOBI_DODGE_SITUATION_H
#define LOBI_DODGE_SITUATION_H

#include "../motion/world.h"
#include "../scan/grid.h"
#include "mind.h"

/* The second is room for those legs of the shots being dodged that lie beyond the horizon. */
enum { LOBI_MOST_KNOWN = LOB_STEER_MAX_THREATS + 128 };

/* A leg or a blast. */
typedef struct lobi_threat {
    int32_t index;
    float soon;    /* it cannot touch the agent before this */
    float checked; /* the world has been asked about its flight until this time */
    float end;     /* when the world stops it */
    bool is_cause; /* it is being dodged, and must miss altogether */
    bool is_fresh; /* the agent reacts to it for the first time */
} lobi_threat;

typedef struct lobi_situation {
    const lob_agent *agent;
    lobi_gait gait;
    double horizon;
    double half_width; /* of its standing shape */
    /* Against solids it is a stack of balls from -spine to spine. Those of the first radius hold it, and those of the
     * second lie within it: for a sphere or a capsule they are the same. */
    lobi_vec spine;
    double outer_radius, inner_radius;
    double pad; /* more than its controller strays from its legs between ticks */
    const lob_projectile *shots;
    const uint32_t *ids; /* may be NULL */
    int32_t shot_count;
    lobi_probe probe;
    bool has_world;
    int32_t tests_left;
    int32_t count;
    lobi_threat threats[LOBI_MOST_KNOWN];
} lobi_situation;

static inline uint32_t lobi_id_of(const lobi_situation *s, int32_t index)
{
    return s->ids != NULL ? s->ids[index] : (uint32_t)index;
}

/* One look at all the solids counts as a sweep. Returns whether there was one left. */
static inline bool lobi_may_ask_solids(lobi_situation *s)
{
    if (s->probe.world->solid_count > 0 && s->probe.status == LOB_OK && s->probe.sweeps_left-- <= 0) {
        s->probe.status = LOB_CUT_SHORT;
    }
    return s->probe.world->solid_count == 0 || s->probe.status == LOB_OK;
}

/* The first of the legs that share an id with this one. */
int32_t lobi_first_leg_of(const lobi_situation *s, int32_t index);

/* Fills in the threats from the scan, and updates the sightings. */
void lobi_notice_threats(lobi_situation *s, const lobi_grid *grid, lobi_memory *memory);

/* Makes all of the shot at this index a cause, its legs beyond the horizon too. */
void lobi_mark_cause(lobi_situation *s, int32_t index);

/* Where the plan's cause is in the scan now; or -1. */
int32_t lobi_find_cause(const lobi_situation *s, const lobi_memory *memory);

/* Whether the world lets a ray through at this time. If the sweeps have run out, the answer is `in_doubt`. */
bool lobi_is_ray_free(lobi_situation *s, lob_sweep_kind kind, lobi_vec from, lobi_vec to, double time, bool in_doubt);

#endif
