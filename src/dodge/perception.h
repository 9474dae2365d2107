/* Which threats an agent knows of. */
#ifndef LOBI_DODGE_PERCEPTION_H
#define LOBI_DODGE_PERCEPTION_H

#include "../scan/query.h"
#include "scene.h"

/* ---- Shots: shots.c ---- */

/* The legs of one shot lie next to each other in the scan. They share an id; or without ids, each starts where and when
 * the one before ends. */
int32_t lobi_first_leg_of(const lobi_scene *s, int32_t index);

/* The index after its last. */
int32_t lobi_end_of_shot(const lobi_scene *s, int32_t index);

uint32_t lobi_id_of(const lobi_scene *s, int32_t index);

/* The ids that this leg's shot may have had at the last call: from `least` to `most`. */
typedef struct lobi_id_range {
    uint32_t least, most;
} lobi_id_range;

lobi_id_range lobi_earlier_ids(const lobi_scene *s, int32_t index);

enum { LOBI_MAX_BURSTS = 6 };

/* Writes where a leg may burst, and returns the count. */
int32_t lobi_list_bursts(lobi_scene *s, int32_t index, lobi_threat bursts[LOBI_MAX_BURSTS]);

/* The most that a leg's danger reaches beyond its own radius. */
double lobi_reach_of_blast(const lobi_scene *s, int32_t index);

lobi_threat lobi_threat_of(const lobi_scene *s, int32_t index, double soon);

lobi_ball lobi_ball_of_threat(const lobi_scene *s, const lobi_threat *threat, double margin);

/* ---- Noticing: perception.c ---- */

/* Lists the shots in view that could touch the agent soonest. Returns how many. */
int32_t lobi_gather_shots(lobi_scene *s, const lobi_memory *memory, lob_scan_hit nearby[LOB_STEER_MAX_THREATS]);

/* Updates their sightings. Those that it has seen, and has had time to react to, become the scene's threats. */
void lobi_notice_shots(lobi_scene *s, lobi_memory *memory, lob_scan_hit *nearby, int32_t count);

/* For a scene that has forgotten threats: adds those that may hit this course. One that it sees for the first time
 * needs this much time to react to. Returns when the first may hit that there was no room or budget for; or LOBI_NEVER.
 */
double lobi_recall_threats(lobi_scene *s, lobi_memory *memory, const lobi_course *course, float reaction);

/* Whether the shot at this index is as good as still, like a mine or a fire. The agent cannot wait for it to pass. */
static inline bool lobi_lingers(const lobi_scene *s, int32_t index)
{
    const lob_projectile *shot = &s->shots[index];
    return lobi_flies_straight(shot) && lobi_size(lobi_widen(shot->body.velocity)) < s->controller.top_speed / 4;
}

/* Adds the lingering shots round the place where its wish has it at the horizon, so that it plans a way round them all.
 */
void lobi_notice_lingering(lobi_scene *s, const lobi_memory *memory);

/* After this time, no known threat can touch the agent within the horizon. */
double lobi_end_of_danger(const lobi_scene *s, const lobi_memory *memory);

/* Marks all legs of the shot at this index as dodged, and adds those beyond the horizon. */
void lobi_mark_dodged(lobi_scene *s, int32_t index);

/* Where the shot that the last call dodged is in the scan now; or -1. */
int32_t lobi_find_dodged(const lobi_scene *s, const lobi_memory *memory);

#endif
