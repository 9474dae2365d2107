/* Draws a scene as SVG: from the side and from above, each if there is anything to see from there. */
#ifndef EXAMPLES_PICTURE_H
#define EXAMPLES_PICTURE_H

#include "flags.h"

#include <lob/lob.h>

enum { MOST_MARKS = 160, MOST_POINTS = 512, CURVE_POINTS = 96 };

typedef enum ink { SHOT_INK, TARGET_INK, MEETING_INK, DODGE_INK, FAINT_INK } ink;

/* A line through its points, or with just one, a shape there. */
typedef struct mark {
    const char *label; /* NULL: not in the legend */
    ink colour;
    lob_waypoint points[MOST_POINTS];
    int32_t count;
    lob_shape shape;
    const char *note; /* if set, this is written over the point instead, in one view */
    bool note_from_above;
} mark;

typedef struct picture {
    mark marks[MOST_MARKS];
    int32_t count;
    bool from_above_only;
} picture;

void draw_path(picture *p, const char *label, ink colour, const lob_body *body, float duration);
void draw_line(picture *p, const char *label, ink colour, lob_vec3 from, lob_vec3 to);
void draw_points(picture *p, const char *label, ink colour, const lob_vec3 *points, int32_t count);
void draw_note(picture *p, const char *note, ink colour, lob_vec3 place, bool from_above);
void draw_shape(picture *p, const char *label, ink colour, lob_vec3 centre, lob_shape shape);

/* A path until `time`, and a dot where each of its first legs starts. */
void draw_legs(picture *p, const char *label, ink colour, const lob_leg *legs, int32_t count, float time);
void draw_leg_starts(picture *p, const lob_leg *legs, int32_t count, float time);

/* The solids, and the ground under all that is drawn so far. */
void draw_scenery(picture *p, const lob_world *world);

/* Both paths until `time`, and both shapes then. */
void draw_encounter(picture *p, const lob_projectile *shot, const lob_collider *target, float time);

/* Writes the file unless it is NULL. Returns `exit_code`, or EXIT_BAD_INPUT after a complaint. */
int save_picture(const command *program, const picture *p, const char *file, int exit_code);

#endif
