/* Command-line flags, --help and exit codes for the examples. */
#ifndef EXAMPLES_FLAGS_H
#define EXAMPLES_FLAGS_H

#include <lob/base.h>
#include <lob/vec3.h>

#include <stdbool.h>

enum { GO_ON = -1, EXIT_FOUND = 0, EXIT_NO_SOLUTION = 1, EXIT_BAD_INPUT = 2 };

/* Set one destination. What it already holds is the default. */
typedef struct flag {
    const char *name, *help;
    lob_vec3 *vector;
    float *size;   /* finite and not negative */
    float *limit;  /* not negative; may be inf */
    float *number; /* finite */
    int32_t *choice;
    const char *const *choices; /* ends with NULL */
    const char **file;
    bool required;
    bool given; /* set by read_flags */
} flag;

typedef struct command {
    const char *name, *about, *example;
    flag *flags; /* ends with a zeroed flag */
} command;

/* GO_ON, or the code to exit with after it has printed help or a complaint. */
int read_flags(const command *program, int argc, const char *const *argv);

/* Prints the problem with those flags, and returns EXIT_BAD_INPUT. */
int complain(const command *program, const char *flags, const char *problem);

void print_vector(const char *label, lob_vec3 vector);

#endif
