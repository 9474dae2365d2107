/* What lob_mind holds. Its words may be anything, so they are checked as they are read. */
#ifndef LOBI_DODGE_MIND_H
#define LOBI_DODGE_MIND_H

#include "gait.h"

typedef struct lobi_sighting {
    uint32_t id;
    float delay; /* what is left of the reaction time; negative from the call after it ran out */
} lobi_sighting;

/* Every field is four bytes wide, so that all platforms hold the same words. */
typedef struct lobi_memory {
    uint32_t seal;
    float dt;          /* of the last call; 0 if there was none */
    lob_status status; /* what it answered. With LOB_NONE there is no plan. */
    lobi_plan plan;
    lob_vec3 start, end; /* of the dodge: where it began, and where its way was found free to */
    float wall_time;     /* when the wish meets a wall; negative if that is not known */
    uint32_t cause;      /* the id of what it dodges */
    int32_t cause_index; /* where that was in the scan; -1: there is none */
    int32_t patience;    /* calls until a trapped agent thinks again */
    int32_t count;
    lobi_sighting sightings[LOB_STEER_MAX_THREATS];
} lobi_memory;

/* What makes no sense is forgotten. */
void lobi_read_mind(const lob_mind *mind, lobi_memory *memory);

void lobi_write_mind(const lobi_memory *memory, lob_mind *mind);

/* Moves the memory on by the last call's step, to a call whose step is `dt`. */
void lobi_age_memory(lobi_memory *memory, float dt);

#endif
