/* lob's sweep for Bullet. The context is a btCollisionWorld. Only static bodies count, which leaves out the shooter and
 * the target. */
#ifndef EXAMPLES_WORLDS_BULLET_H
#define EXAMPLES_WORLDS_BULLET_H

#include <btBulletCollisionCommon.h>
#include <lob/world.h>

inline float sweep_bullet(void *context, const lob_sweep *sweep, lob_vec3 *normal)
{
    const btTransform from(btQuaternion::getIdentity(), {sweep->from.x, sweep->from.y, sweep->from.z});
    const btTransform to(btQuaternion::getIdentity(), {sweep->to.x, sweep->to.y, sweep->to.z});
    const btSphereShape ball(sweep->radius);
    btCollisionWorld::ClosestConvexResultCallback hit(from.getOrigin(), to.getOrigin());
    hit.m_collisionFilterMask = btBroadphaseProxy::StaticFilter;
    static_cast<btCollisionWorld *>(context)->convexSweepTest(&ball, from, to, hit);
    if (hit.hasHit()) {
        *normal = lob_v3(hit.m_hitNormalWorld.x(), hit.m_hitNormalWorld.y(), hit.m_hitNormalWorld.z());
    }
    return hit.m_closestHitFraction;
}

#endif
