/* lob's sweep for Box2D 2.4. The context is a b2World. Only static bodies count, which leaves out the shooter and the
 * target. */
#ifndef EXAMPLES_WORLDS_BOX2D_H
#define EXAMPLES_WORLDS_BOX2D_H

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>
#include <lob/world.h>

struct box2d_cast : b2QueryCallback {
    bool ReportFixture(b2Fixture *fixture) override
    {
        const bool counts = fixture->GetBody()->GetType() == b2_staticBody && !fixture->IsSensor();
        input.transformA = fixture->GetBody()->GetTransform();
        for (int32 child = 0; counts && child < fixture->GetShape()->GetChildCount(); ++child) {
            b2ShapeCastOutput hit;
            input.proxyA.Set(fixture->GetShape(), child);
            first = b2ShapeCast(&hit, &input) && hit.lambda < first.lambda ? hit : first;
        }
        return true;
    }

    b2ShapeCastInput input;
    b2ShapeCastOutput first = {{0, 0}, {0, 0}, 1, 0};
};

inline float sweep_box2d(void *context, const lob_sweep *sweep, lob_vec3 *normal)
{
    const b2Vec2 from(sweep->from.x, sweep->from.y);
    const b2Vec2 to(sweep->to.x, sweep->to.y);
    const b2Vec2 margin(sweep->radius, sweep->radius);
    box2d_cast cast;
    cast.input.proxyB.Set(&from, 1, sweep->radius);
    cast.input.transformB.SetIdentity();
    cast.input.translationB = to - from;
    static_cast<b2World *>(context)->QueryAABB(&cast, {b2Min(from, to) - margin, b2Max(from, to) + margin});
    *normal = lob_v3(cast.first.normal.x, cast.first.normal.y, 0);
    return cast.first.lambda;
}

#endif
