/* The scan's scene, and the ways of answering it. Each returns the number of hits. */
#ifndef TESTS_CROWD_H
#define TESTS_CROWD_H

#include "bench.h"

constexpr float CROWD_HORIZON = 1;

struct crowd {
    std::vector<lob_projectile> shots;
    std::vector<lob_collider> agents;
};

int64_t hits_by_box2d_tree(const crowd &scene, bool agents_in_tree);
int64_t hits_by_bullet_tree(const crowd &scene, bool agents_in_tree);

#endif
