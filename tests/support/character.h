/* A game's character controller, stepped through a level of boxes. It shares no code with the library. */
#ifndef TESTS_CHARACTER_H
#define TESTS_CHARACTER_H

#include "level.h"

#include <lob/lob.h>

#define CHARACTER_TICK (1.0L / 120)

/* An upright capsule, 1.8 m tall and 0.8 m wide, under a gravity of 9.81 along -y. */
typedef struct character {
    wide position, velocity;
    bool is_grounded;
    bool snaps; /* to the rim of a ledge, as it goes over; otherwise it only takes the stairs down */
} character;

extern const lob_shape person;

/* Standing on the highest floor that is under a place. */
character character_at(const level *world, real x, real z, wide velocity);

/* It takes steps of 0.4 m, slides along walls, and falls off ledges. */
void step_character(const level *world, character *c);

/* As its engine holds it. */
lob_body body_of_character(const character *c);

/* Steps a straight shot and a character, and returns whether they touch before the shot strikes the level. */
bool shot_strikes(const level *world, const lob_shot *shot, character c, real duration);

#endif
