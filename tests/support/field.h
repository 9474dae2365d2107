/* A runner on open ground under fire, in a closed loop. It is seen from above: x and z are the ground, and y is up. Its
 * controllers and its hit test share no code with the library. */
#ifndef TESTS_FIELD_H
#define TESTS_FIELD_H

#include "random.h"

#include <lob/lob.h>

#ifdef __cplusplus
extern "C" {
#endif

enum { MOST_BULLETS = 1024 };

/* As games write them, and not as lob_agent describes them. All but the first and the last have numbers of their own.
 */
typedef enum controller_kind { MOVE_TOWARDS, LERP, FORCE, QUAKE, SOURCE, AS_DOCUMENTED } controller_kind;

/* Sets what the manual says for that controller, for a runner with a speed of 5 at 60 Hz. */
void describe_controller(controller_kind kind, lob_agent *agent);

/* Moves the agent on by one step, with any dash. */
void step_runner(controller_kind kind, const lob_steering *steering, float dt, lob_agent *agent);

/* The rival's numbers. Each scene has its own: the best that a random search found, on other seeds than the tests use.
 * It counted a hit as much as half a crossing's time, or as 10 m from the post for 8 s. */
typedef struct rival_tuning {
    float fear, margin, horizon, loyalty, haste;
} rival_tuning;

typedef struct field field;

/* Fires a volley at the field's time, and returns the time until the next. */
typedef double emitter_fn(field *f);

struct field {
    lob_agent agent;
    controller_kind controller;
    lob_vec3 goal;
    bool stops_at_goal;  /* its wish slows down there, as a guard's does */
    bool tells_distance; /* lob gets the stop_distance */
    float dt, horizon;
    float half_side; /* of a walled square round the origin; 0: there are no walls */
    emitter_fn *emitters[2];
    rng source;
    rival_tuning rival;

    double time, next_volleys[2];
    int32_t volleys;
    lob_projectile bullets[MOST_BULLETS];
    uint32_t ids[MOST_BULLETS], fired;
    bool has_hit[MOST_BULLETS];
    int32_t count;
    lob_mind mind;
    double invulnerable; /* for this long */

    int32_t hits, dashes, frames, trapped_frames;
    int32_t turns_back; /* along the line from the origin to the goal */
    bool is_going_back;
    double summed_distance; /* from the goal */
};

/* A sphere of 0.4 at the origin, with a speed of 5 and an acceleration of 30, at 60 Hz and with a horizon of 1.5 s. */
void open_field(field *f, uint64_t seed);

lob_projectile *fire(field *f, double x, double z, double vx, double vz, double radius, double lifetime);

/* Lets the emitters fire for a time before the runner starts. Bullets that are then close to it are taken away. */
void warm_up(field *f, double time);

typedef lob_steering driver_fn(field *f);

driver_fn drive_heedlessly, drive_by_lob, drive_by_hand;

void step_field(field *f, const lob_steering *steering);

/* Until it is within a distance of its goal. Returns whether it got there in time. */
bool run_field(field *f, driver_fn *drive, double near, double most_time);

/* ---- Scenes: barrages.c ---- */

typedef enum crossing_kind { MINES, CROSS_TRAFFIC, HEAD_ON, FIRES, RANKS, CROSSING_KINDS } crossing_kind;
typedef enum hell_kind { RAIN, SPIRALS, RINGS, FANS, CROSSFIRE, SPIRAL_IN_RAIN, HELL_KINDS } hell_kind;

extern const char *const crossing_names[CROSSING_KINDS];
extern const char *const hell_names[HELL_KINDS];

/* From the origin to a goal 40 m along x. */
void open_crossing(field *f, crossing_kind kind, uint64_t seed, float dt);

/* A square of 20 m, with a post to keep to. */
void open_hell(field *f, hell_kind kind, uint64_t seed);

#ifdef __cplusplus
}
#endif

#endif
