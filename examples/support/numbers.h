/* Reads numbers and vectors as people paste them from editors, logs and code. */
#ifndef EXAMPLES_NUMBERS_H
#define EXAMPLES_NUMBERS_H

#include <lob/vec3.h>

/* Each returns NULL, or else what is wrong with the text. */

/* 1.5, 1.5f, 2e3, 1/60, inf */
const char *read_number(const char *text, float *number);

/* 1,2    1 2 3    (1.0, 2.0, 3.0)    X=1 Y=2 Z=3    new Vector3(1.5f, 0, 2)    {"x": 1, "y": 2} */
const char *read_vector(const char *text, lob_vec3 *vector);

#endif
