/* What an agent remembers between calls: the private contents of a lob_mind. */
#ifndef LOBI_DODGE_MIND_H
#define LOBI_DODGE_MIND_H

#include "../body/body.h"

/* One sighting for each noticed shot, and a few for shots that did not fit in the threat list but would hit. */
enum { LOBI_MAX_SIGHTINGS = LOB_STEER_MAX_THREATS + 16 };

/* A wish that is slower than this fraction of the agent's speed is a wish to stand. */
#define LOBI_STANDING_WISH (1.0 / 64)

typedef struct lobi_sighting {
    uint32_t id;
    float delay; /* what is left of the reaction time */
} lobi_sighting;

/* In seconds: an agent that dodges two blasts within this time is under steady fire. */
#define LOBI_FIRE_MEMORY 2.0f

/* Every field is four bytes wide, so that all platforms hold the same words. */
typedef struct lobi_memory {
    uint32_t magic;
    float dt;          /* of the last call; negative if there was none */
    lob_status status; /* what the last call returned */
    lobi_plan plan;
    float penalty;         /* the plan's total penalty */
    float replan_timer;    /* the time until the next thorough search */
    uint32_t search_count; /* seeds the next search */
    lob_vec3 anchor;       /* as in lobi_goal */
    lob_vec3 swept_to;     /* where the plan's moves ended when they were last swept */
    int32_t is_swept;      /* those moves were clear of walls */
    float wall_time;       /* when the wish meets a wall or a ledge; negative if none is known */
    float invulnerable;    /* the time for which the last dash still protects the agent */
    float under_fire;      /* a timer to which each dodged blast adds LOBI_FIRE_MEMORY */
    uint32_t dodged_id;    /* of the shot that is being dodged */
    int32_t dodged_index;  /* where that shot was in the scan; -1: there is none */

    lob_vec3 post;                 /* a guess at where the wish leads, such as a guard's post */
    lob_vec3 crossing;             /* where the lines of the last two wishes met */
    int32_t has_post, has_visited; /* whether there is such a guess, and whether the agent has been there */

    lob_vec3 position, velocity, wish, gradient; /* at the last call */
    lobi_command commands[2];                    /* of the last call, and of the one before */
    int32_t was_grounded, was_dashing, was_on_terrain;
    int32_t was_leaping; /* the agent was already leaping off a ledge, by the game's wish, when the dodge began */
    lobi_timing timing;

    int32_t count, seen; /* of the sightings; the first `seen` have been renewed in this call */
    lobi_sighting sightings[LOBI_MAX_SIGHTINGS];
} lobi_memory;

static inline bool lobi_is_same(lob_vec3 a, lob_vec3 b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

/* A zeroed or corrupt mind is read as a new one. */
void lobi_read_mind(const lob_mind *mind, lobi_memory *memory);

/* Stores the memory, without the sightings that this call did not renew. */
void lobi_write_mind(lobi_memory *memory, lob_mind *mind);

/* Learns from what the last command did to the agent, and advances the memory to a call whose tick is `dt`. */
void lobi_age_memory(lobi_memory *memory, const lob_agent *agent, float dt);

void lobi_remember_command(lobi_memory *memory, const lob_agent *agent, const lobi_body *body, lobi_command command);

#endif
