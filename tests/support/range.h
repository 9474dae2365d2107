/* A firing range: weapons in wind, hills and tanks. Y is up. */
#ifndef TESTS_RANGE_H
#define TESTS_RANGE_H

#include "random.h"
#include "wide.h"

#include <lob/lob.h>

#ifdef __cplusplus
extern "C" {
#endif

#define RANGE_TICK (1.0f / 60)

typedef enum arm { RIFLE, ARROW, MORTAR, ARMS } arm;

/* A weapon in wind, and a shot on its usual arc. `ticked`: it accelerates, and then moves, 60 times a second. */
typedef struct salvo {
    lob_weapon weapon;
    wide direction;
    real flight;
} salvo;

salvo any_salvo(rng *source, arm kind, bool ticked);

/* A target that runs at up to `speed` and is at `point` at `time`. */
lob_leg passing(rng *source, wide point, real time, double speed);

/* Rolling hills about 12 m high. */
typedef struct hills {
    double phases[4];
    int32_t sweeps; /* so far */
} hills;

double height_of(const hills *land, double x, double z);

/* A lob_sweep_fn whose context is hills. */
float sweep_hills(void *context, const lob_sweep *sweep, lob_vec3 *normal);

enum { BUILDINGS = 3, TANK_SOLIDS = BUILDINGS + 1 };

/* A ticked gun in wind on a moving hull, 150 to 600 m from an enemy, with buildings and an ally in between. */
typedef struct tank_scene {
    lob_weapon weapon;
    lob_leg enemy;
    hills land;
    lob_collider solids[TANK_SOLIDS];
} tank_scene;

tank_scene any_tank_scene(rng *source, lob_arc arc);

/* With offsets, limits and rates, on a tilted hull that turns. One in three has a forbidden sector. */
lob_mount any_turret(rng *source);

/* It borrows the scene. */
lob_world world_of(tank_scene *scene);

#ifdef __cplusplus
}
#endif

#endif
