/* Threats aimed at and around an agent: straight, lobbed, delayed and blasts. */
#ifndef TESTS_VOLLEY_H
#define TESTS_VOLLEY_H

#include "random.h"
#include "wide.h"

#include <lob/lob.h>

/* It arrives within `scatter` of the agent's course after 0.3 to 1.5 s. `ground`: y is up. Otherwise 2D if `flat`. */
static inline lob_projectile any_threat(rng *source, const lob_body *agent, double scatter, bool ground, bool flat)
{
    const float arrival = uniform(source, 0.3, 1.5);
    lob_vec3 aside = of_length_between(source, 0, scatter, flat);
    lob_vec3 velocity = of_length_between(source, 8, 50, flat || ground);
    if (ground) {
        aside.y *= 0.3f;
        velocity = lob_v3(velocity.x, 0, velocity.y);
    }
    const lob_vec3 point =
        shifted(shifted(agent->position, agent->velocity, arrival * uniform(source, 0, 1)), aside, 1);
    if (one_in(source, 8)) {
        return lob_blast(point, uniform(source, 0.5, 2), arrival);
    }
    lob_projectile threat;
    memset(&threat, 0, sizeof threat);
    threat.radius = uniform(source, 0.02, 0.3);
    threat.delay = one_in(source, 4) ? uniform(source, 0, 0.25) : 0;
    if (one_in(source, 3)) {
        velocity = shifted(scaled(velocity, 0.4), lob_v3(0, -1, 0), uniform(source, 2, 15));
        threat.body.acceleration.y = -10;
    }
    const real flight = arrival - threat.delay;
    threat.body.velocity = shifted(velocity, threat.body.acceleration, -flight);
    threat.body.position = shifted(shifted(point, velocity, -flight), threat.body.acceleration, flight * flight / 2);
    return threat;
}

#endif
