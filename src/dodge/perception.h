/* Which threats an agent knows of. An `index` is that of a projectile in the scan, which is one leg of a shot. */
#ifndef LOBI_DODGE_PERCEPTION_H
#define LOBI_DODGE_PERCEPTION_H

#include "../scan/query.h"
#include "scene.h"

/* ---- Shots: shots.c ---- */

/* Return the index of a shot's first leg, and the index after its last. A shot's legs lie next to each other in the
 * scan. They share an id or, without ids, each starts where and when the one before ends. */
int32_t lobi_first_leg_of(const lobi_scene *s, int32_t index);
int32_t lobi_end_of_shot(const lobi_scene *s, int32_t index);

/* Returns the game's id for a shot or, without ids, the index of its first leg. */
uint32_t lobi_shot_id(const lobi_scene *s, int32_t index);

/* Returns the lowest id that a shot may have had at the last call. Without the game's ids, a shot's id is the index of
 * its first leg, which goes up as legs expire. */
uint32_t lobi_lowest_past_id(const lobi_scene *s, uint32_t id);

/* A leg may burst where it ends, on the agent's floor, or on up to four allies. */
enum { LOBI_MAX_BURSTS = 6 };

/* Writes a burst for each place where a leg may explode, and returns the count. */
int32_t lobi_list_bursts(lobi_scene *s, int32_t index, lobi_threat bursts[LOBI_MAX_BURSTS]);

/* Returns the most that a leg's blast reaches beyond the leg's own radius; 0 if it has none. */
double lobi_reach_of_blast(const lobi_scene *s, int32_t index);

/* Returns the threat for a leg that cannot touch the agent before `earliest`. A lob_blast becomes a burst. */
lobi_threat lobi_threat_of(const lobi_scene *s, int32_t index, double earliest);

lobi_ball lobi_ball_of_threat(const lobi_scene *s, const lobi_threat *threat, double margin);

/* ---- Noticing: perception.c ---- */

/* Lists the shots, in view or seen before, that could touch the agent soonest. Returns the count. */
int32_t lobi_gather_shots(lobi_scene *s, const lobi_memory *memory, lob_scan_hit nearby[LOB_STEER_MAX_THREATS]);

/* Renews the sightings of the gathered shots. Those that the agent has seen and reacted to join the threat list. */
void lobi_notice_shots(lobi_scene *s, lobi_memory *memory, lob_scan_hit *nearby, int32_t count);

/* If the threat list overflowed, adds the dropped shots that may hit a course. `reaction` is the delay for a shot that
 * is seen for the first time. Returns when a shot left out for lack of room or budget may first hit, or LOBI_NEVER. */
double lobi_add_dropped_threats(lobi_scene *s, lobi_memory *memory, const lobi_course *course, float reaction);

/* Returns whether a shot is nearly still, like a mine or a fire, so that the agent cannot wait for it to pass. */
static inline bool lobi_is_lingering(const lobi_scene *s, int32_t index)
{
    const lob_projectile *shot = &s->shots[index];
    return lobi_flies_straight(shot) && lobi_l1_norm(lobi_widen(shot->body.velocity)) < s->controller.top_speed / 4;
}

/* Adds the lingering shots near where the wish takes the agent by the horizon, so that a plan can avoid them all. */
void lobi_notice_lingering(lobi_scene *s, const lobi_memory *memory);

/* Returns a time after which no listed threat can touch the agent within the horizon. */
double lobi_end_of_danger(const lobi_scene *s, const lobi_memory *memory);

/* Marks all legs of a shot as dodged. Legs that last beyond the horizon are first added to the threat list. */
void lobi_mark_dodged(lobi_scene *s, int32_t index);

/* Returns the index, in this call's scan, of the shot that the last call dodged; or -1. */
int32_t lobi_find_dodged(const lobi_scene *s, const lobi_memory *memory);

#endif
