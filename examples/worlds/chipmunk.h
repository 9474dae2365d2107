/* lob's sweep for Chipmunk2D. Only static shapes count, which leaves out the shooter and the target. */
#ifndef EXAMPLES_WORLDS_CHIPMUNK_H
#define EXAMPLES_WORLDS_CHIPMUNK_H

#include <chipmunk/chipmunk.h>
#include <lob/world.h>

/* The sweep's context. */
typedef struct chipmunk_level {
    cpSpace *space;
    cpShapeFilter filter;
} chipmunk_level;

typedef struct chipmunk_cast {
    cpVect from, to;
    cpFloat radius;
    cpSegmentQueryInfo first;
} chipmunk_cast;

static inline void cast_at_shape(cpShape *shape, void *data)
{
    chipmunk_cast *cast = (chipmunk_cast *)data;
    cpSegmentQueryInfo hit;
    if (cpBodyGetType(cpShapeGetBody(shape)) == CP_BODY_TYPE_STATIC && !cpShapeGetSensor(shape) &&
        cpShapeSegmentQuery(shape, cast->from, cast->to, cast->radius, &hit) && hit.alpha < cast->first.alpha) {
        cast->first = hit;
    }
}

/* cpSpaceSegmentQueryFirst would be shorter, but it overlooks a shape that only the radius reaches. */
static inline float sweep_chipmunk(void *context, const lob_sweep *sweep, lob_vec3 *normal)
{
    const chipmunk_level *level = (const chipmunk_level *)context;
    chipmunk_cast cast = {
        cpv(sweep->from.x, sweep->from.y), cpv(sweep->to.x, sweep->to.y), sweep->radius, {NULL, cpvzero, cpvzero, 1}};
    const cpBB box = cpBBMerge(cpBBNewForCircle(cast.from, cast.radius), cpBBNewForCircle(cast.to, cast.radius));
    cpSpaceBBQuery(level->space, box, level->filter, cast_at_shape, &cast);
    if (cast.first.alpha == 0) { /* it starts in the shape, where the cast's own normal is not the way out */
        cpPointQueryInfo inside;
        cpShapePointQuery(cast.first.shape, cast.from, &inside);
        cast.first.normal = inside.gradient;
    }
    *normal = lob_v3((float)cast.first.normal.x, (float)cast.first.normal.y, 0);
    return (float)cast.first.alpha;
}

#endif
