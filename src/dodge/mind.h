/* What an agent remembers between calls. */
#ifndef LOBI_DODGE_MIND_H
#define LOBI_DODGE_MIND_H

#include "../body/body.h"

/* The threats that it keeps in mind, and a few more that it recalls because they would hit it. */
enum { LOBI_MAX_SIGHTINGS = LOB_STEER_MAX_THREATS + 16 };

/* A wish that is slower than this fraction of the agent's speed is a wish to stand. */
#define LOBI_STANDING (1.0 / 64)

typedef struct lobi_sighting {
    uint32_t id;
    float delay; /* what is left of the reaction time */
} lobi_sighting;

/* Every field is four bytes wide, so that all platforms hold the same words. */
typedef struct lobi_memory {
    uint32_t seal;
    float dt;          /* of the last call; negative if there was none */
    lob_status status; /* what that answered */
    lobi_plan plan;
    float price;       /* of the plan's score */
    float review;      /* the time until it looks for a better plan */
    uint32_t searches; /* so far; it seeds the next */
    lob_vec3 start;    /* of the dodge, which agent.reach counts from */
    lob_vec3 swept_to; /* where the plan's moves ended when they were found clear of the game's walls */
    int32_t is_swept;
    float wall_time;      /* when the wish meets a wall; negative if that is not known */
    float invulnerable;   /* the time for which its last dash still protects it */
    uint32_t dodged;      /* the id of what it dodges */
    int32_t dodged_index; /* where that was in the scan; -1: there is none */

    lob_vec3 post;               /* where its wish seems to lead */
    lob_vec3 crossing;           /* of its last two wishes */
    int32_t has_post, has_stood; /* whether that is known; and whether the agent has been there */

    lob_vec3 position, velocity, wish, gradient; /* at the last call */
    lobi_command commands[2];                    /* of that, and of the one before */
    int32_t was_grounded, was_dashing, has_met_a_floor;
    lobi_timing timing;

    int32_t count, seen; /* the first `seen` sightings have been seen again in this call */
    lobi_sighting sightings[LOBI_MAX_SIGHTINGS];
} lobi_memory;

static inline bool lobi_is_same(lob_vec3 a, lob_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

/* A mind that makes no sense is read as a new one. */
void lobi_read_mind(const lob_mind *mind, lobi_memory *memory);

/* It forgets the sightings that were not seen again. */
void lobi_write_mind(lobi_memory *memory, lob_mind *mind);

/* Learns from what the last command did to the agent, and moves the memory on to a call whose tick is `dt`. */
void lobi_age_memory(lobi_memory *memory, const lob_agent *agent, float dt);

void lobi_remember_command(lobi_memory *memory, const lob_agent *agent, const lobi_body *body, lobi_command command);

#endif
