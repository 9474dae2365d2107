/* Roots of a rule about a pair's motion, for the rules that are not a contact. */
#ifndef LOB_SRC_MARCH_H
#define LOB_SRC_MARCH_H

#include "library.h"

/* A length that is zero when the rule holds. */
typedef double lobi_rule(const void *context, const lobi_moment *now);

typedef struct lobi_question {
    const lobi_pair *pair;
    lobi_rule *rule;
    const void *context;
    double pull;          /* an acceleration that the rule depends on, even if it cancels in the pair */
    const lobi_vec *axis; /* if the rule turns sharply where the pair passes this unit axis; or NULL */
    bool wary;            /* the rule has sharp turns of its own, so strides are short */
} lobi_question;

typedef struct lobi_sample {
    double time, value;
} lobi_sample;

lobi_sample lobi_ask(const lobi_question *question, double time);

/* A time in which the pair's offset changes by no more than about half. LOBI_NEVER if it never does. */
double lobi_stride(const lobi_question *question, const lobi_moment *now);

/* The root between two samples of opposite sign, to far more than a float, on the side of `beyond`. */
double lobi_refine(const lobi_question *question, lobi_sample before, lobi_sample beyond);

/* The first root in the window, or LOBI_NEVER. It strides forward, and looks into every dip on the way. */
double lobi_march(const lobi_question *question, lobi_window window);

#endif
