#include "picture.h"

static mark *add_mark(picture *p, const char *label, ink colour)
{
    mark *m = &p->marks[p->count < MOST_MARKS ? p->count++ : MOST_MARKS - 1];
    *m = (mark){.label = label, .colour = colour};
    return m;
}

void draw_path(picture *p, const char *label, ink colour, const lob_body *body, float duration)
{
    mark *m = add_mark(p, label, colour);
    m->count = lob_trace(body, duration > 0 ? duration : 0, 0, m->points, MOST_POINTS).count;
}

void draw_line(picture *p, const char *label, ink colour, lob_vec3 from, lob_vec3 to)
{
    mark *m = add_mark(p, label, colour);
    m->points[0].position = from;
    m->points[1].position = to;
    m->count = 2;
}

void draw_shape(picture *p, const char *label, ink colour, lob_vec3 centre, lob_shape shape)
{
    mark *m = add_mark(p, label, colour);
    m->points[0].position = centre;
    m->count = 1;
    m->shape = shape;
}

void draw_encounter(picture *p, const lob_projectile *shot, const lob_collider *target, float time)
{
    draw_path(p, "shot", SHOT_INK, &shot->body, time - shot->delay);
    draw_path(p, "target", TARGET_INK, &target->body, time);
    draw_shape(p, NULL, TARGET_INK, lob_advance(&target->body, time).position, target->shape);
    draw_shape(p, NULL, SHOT_INK, lob_advance(&shot->body, time - shot->delay).position, lob_sphere(shot->radius));
}
