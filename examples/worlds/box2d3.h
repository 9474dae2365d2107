/* lob's sweep for Box2D 3.1 and 3.2. Only static bodies count, which leaves out the shooter and the target. */
#ifndef EXAMPLES_WORLDS_BOX2D3_H
#define EXAMPLES_WORLDS_BOX2D3_H

#include <box2d/box2d.h>
#include <lob/world.h>

/* Box2D has no version macro. From 3.2 on it has this one, a type for positions, and an origin for each cast. */
#ifdef B2_ID_INLINE
#define BOX2D3_WORLD_AND_ORIGIN(world) world, b2Pos_zero
#else
#define BOX2D3_WORLD_AND_ORIGIN(world) world
typedef b2Vec2 b2Pos;
#endif

/* The sweep's context. */
typedef struct box2d3_level {
    b2WorldId world;
    float units_per_metre; /* such as 32, if you give lob pixels and Box2D metres; 0: 1 */
    b2QueryFilter filter;  /* your shots' category and mask; zeroed: the default */
} box2d3_level;

typedef struct box2d3_cast {
    b2Vec2 from, normal;
    float fraction;
} box2d3_cast;

/* A chain is solid only from its right. */
static inline bool is_behind_chain(b2ShapeId shape, b2Vec2 point)
{
    if (b2Shape_GetType(shape) != b2_chainSegmentShape) {
        return false;
    }
    const b2Segment edge = b2Shape_GetChainSegment(shape).segment;
    const b2Pos position = {point.x, point.y};
    const b2Vec2 local = b2Body_GetLocalPoint(b2Shape_GetBody(shape), position);
    return b2Cross(b2Sub(edge.point2, edge.point1), b2Sub(local, edge.point1)) > 0;
}

static inline float keep_nearest_shape(b2ShapeId shape, b2Pos point, b2Vec2 normal, float fraction, void *context)
{
    box2d3_cast *cast = (box2d3_cast *)context;
    (void)point;
    if (b2Body_GetType(b2Shape_GetBody(shape)) != b2_staticBody || b2Shape_IsSensor(shape) ||
        is_behind_chain(shape, cast->from)) {
        return -1;
    }
    cast->normal = normal;
    cast->fraction = fraction;
    return fraction;
}

static inline float sweep_box2d3(void *context, const lob_sweep *sweep, lob_vec3 *normal)
{
    const box2d3_level *level = (const box2d3_level *)context;
    const float scale = level->units_per_metre > 0 ? 1 / level->units_per_metre : 1;
    const b2Vec2 way = {scale * (sweep->to.x - sweep->from.x), scale * (sweep->to.y - sweep->from.y)};
    box2d3_cast cast = {{scale * sweep->from.x, scale * sweep->from.y}, {0, 0}, 1};
    const b2ShapeProxy ball = b2MakeProxy(&cast.from, 1, scale * sweep->radius);
    b2World_CastShape(BOX2D3_WORLD_AND_ORIGIN(level->world), &ball, way,
                      level->filter.categoryBits != 0 ? level->filter : b2DefaultQueryFilter(), keep_nearest_shape,
                      &cast);
    *normal = lob_v3(cast.normal.x, cast.normal.y, 0);
    return cast.fraction;
}

#endif
