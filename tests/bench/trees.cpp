/* The engines' dynamic trees over tight swept boxes, feeding lob_impact. Either side may go in the tree: the agents
 * are fewer, so their tree is far cheaper to build. */
#include "crowd.h"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#include <box2d/b2_dynamic_tree.h>

namespace
{

struct bounds {
    float low[3], high[3];
};

void bound_axis(float position, float speed, float acceleration, float radius, float &low, float &high)
{
    const auto at = [&](float time) { return position + (speed + 0.5f * acceleration * time) * time; };
    const float turn = acceleration != 0 ? std::min(std::max(-speed / acceleration, 0.0f), CROWD_HORIZON) : 0;
    low = std::min(std::min(position, at(turn)), at(CROWD_HORIZON)) - radius;
    high = std::max(std::max(position, at(turn)), at(CROWD_HORIZON)) + radius;
}

bounds bounds_of(const crowd &scene, bool agent, size_t index)
{
    const lob_body &body = agent ? scene.agents[index].body : scene.shots[index].body;
    const float radius = 1e-3f + (agent ? scene.agents[index].shape.radius : scene.shots[index].radius);
    bounds box = {};
    bound_axis(body.position.x, body.velocity.x, body.acceleration.x, radius, box.low[0], box.high[0]);
    bound_axis(body.position.y, body.velocity.y, body.acceleration.y, radius, box.low[1], box.high[1]);
    bound_axis(body.position.z, body.velocity.z, body.acceleration.z, radius, box.low[2], box.high[2]);
    return box;
}

struct tally {
    const crowd &scene;
    bool agents_in_tree;
    size_t asking;
    int64_t hits;

    size_t in_tree() const { return agents_in_tree ? scene.agents.size() : scene.shots.size(); }
    size_t askers() const { return agents_in_tree ? scene.shots.size() : scene.agents.size(); }

    void test(size_t found)
    {
        const lob_hit hit = lob_impact(&scene.shots[agents_in_tree ? asking : found],
                                       &scene.agents[agents_in_tree ? found : asking], CROWD_HORIZON);
        hits += hit.status == LOB_OK ? 1 : 0;
    }
};

struct box2d_visitor {
    tally &count;
    const std::vector<size_t> &owners;

    bool QueryCallback(int32 proxy)
    {
        count.test(owners[static_cast<size_t>(proxy)]);
        return true;
    }
};

struct bullet_visitor : btDbvt::ICollide {
    explicit bullet_visitor(tally &shared) : count(shared) {}
    void Process(const btDbvtNode *leaf) override { count.test(static_cast<size_t>(leaf->dataAsInt)); }
    using btDbvt::ICollide::Process;
    tally &count;
};

b2AABB flat_box(const bounds &box) { return {{box.low[0], box.low[2]}, {box.high[0], box.high[2]}}; }

btDbvtVolume volume(const bounds &box)
{
    return btDbvtVolume::FromMM({box.low[0], box.low[1], box.low[2]}, {box.high[0], box.high[1], box.high[2]});
}

} // namespace

int64_t hits_by_box2d_tree(const crowd &scene, bool agents_in_tree)
{
    tally count = {scene, agents_in_tree, 0, 0};
    b2DynamicTree tree;
    std::vector<size_t> owners(2 * count.in_tree() + 16);
    for (size_t i = 0; i < count.in_tree(); ++i) {
        owners[static_cast<size_t>(tree.CreateProxy(flat_box(bounds_of(scene, agents_in_tree, i)), nullptr))] = i;
    }
    box2d_visitor visitor = {count, owners};
    for (; count.asking < count.askers(); ++count.asking) {
        tree.Query(&visitor, flat_box(bounds_of(scene, !agents_in_tree, count.asking)));
    }
    return count.hits;
}

int64_t hits_by_bullet_tree(const crowd &scene, bool agents_in_tree)
{
    tally count = {scene, agents_in_tree, 0, 0};
    btDbvt tree;
    for (size_t i = 0; i < count.in_tree(); ++i) {
        tree.insert(volume(bounds_of(scene, agents_in_tree, i)), nullptr)->dataAsInt = static_cast<int>(i);
    }
    bullet_visitor visitor(count);
    btNodeStack stack;
    for (; count.asking < count.askers(); ++count.asking) {
        tree.collideTVNoStackAlloc(tree.m_root, volume(bounds_of(scene, !agents_in_tree, count.asking)), stack,
                                   visitor);
    }
    return count.hits;
}
