/* lob's sweep for Bullet. Only solid, static bodies count, which leaves out the shooter, the target and triggers. */
#ifndef EXAMPLES_WORLDS_BULLET_H
#define EXAMPLES_WORLDS_BULLET_H

#include <btBulletCollisionCommon.h>
#include <lob/world.h>

struct bullet_level {
    const btCollisionWorld *world;
    int32_t group, mask; /* those that you add your shots with */
};

/* Adds the filter to one of Bullet's callbacks for the closest hit. */
template <typename Closest> struct bullet_cast : Closest {
    bullet_cast(const bullet_level &level, const btVector3 &from, const btVector3 &to) : Closest(from, to)
    {
        this->m_collisionFilterGroup = level.group;
        this->m_collisionFilterMask = level.mask;
    }

    /* This goes by flags, because StaticFilter is only a group, which a wall need not be in. */
    bool needsCollision(btBroadphaseProxy *proxy) const override
    {
        const auto &object = *static_cast<const btCollisionObject *>(proxy->m_clientObject);
        return Closest::needsCollision(proxy) && object.isStaticObject() && !object.isKinematicObject() &&
               object.hasContactResponse() && object.getInternalType() != btCollisionObject::CO_GHOST_OBJECT;
    }

    float answer(lob_vec3 *normal) const
    {
        if (this->hasHit()) {
            *normal = lob_v3(this->m_hitNormalWorld.x(), this->m_hitNormalWorld.y(), this->m_hitNormalWorld.z());
        }
        return this->m_closestHitFraction;
    }
};

/* The context is a bullet_level. */
inline float sweep_bullet_level(void *context, const lob_sweep *sweep, lob_vec3 *normal)
{
    const bullet_level &level = *static_cast<const bullet_level *>(context);
    const btVector3 from(sweep->from.x, sweep->from.y, sweep->from.z);
    const btVector3 to(sweep->to.x, sweep->to.y, sweep->to.z);
    if (sweep->radius == 0) { /* a swept sphere of no size gives wrong normals on a triangle mesh */
        bullet_cast<btCollisionWorld::ClosestRayResultCallback> hit(level, from, to);
        level.world->rayTest(from, to, hit);
        return hit.answer(normal);
    }
    const btSphereShape ball(sweep->radius);
    const btQuaternion &unturned = btQuaternion::getIdentity();
    bullet_cast<btCollisionWorld::ClosestConvexResultCallback> hit(level, from, to);
    level.world->convexSweepTest(&ball, btTransform(unturned, from), btTransform(unturned, to), hit);
    return hit.answer(normal);
}

/* For shots that are added without a group. The context is the btCollisionWorld. */
inline float sweep_bullet(void *context, const lob_sweep *sweep, lob_vec3 *normal)
{
    bullet_level level = {static_cast<const btCollisionWorld *>(context), btBroadphaseProxy::DefaultFilter,
                          btBroadphaseProxy::AllFilter};
    return sweep_bullet_level(&level, sweep, normal);
}

#endif
