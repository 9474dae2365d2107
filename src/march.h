/* Roots of a rule about a pair's motion, for the rules that are not a contact. */
#ifndef LOB_SRC_MARCH_H
#define LOB_SRC_MARCH_H

#include "library.h"

/* A length that is zero when the rule holds. */
typedef double lob_detail_rule(const void *context, const lob_detail_moment *now);

typedef struct lob_detail_question {
    const lob_detail_pair *pair;
    lob_detail_rule *rule;
    const void *context;
    double pull;                /* an acceleration that the rule depends on, even if it cancels in the pair */
    const lob_detail_vec *axis; /* if the rule turns sharply where the pair passes this unit axis; or NULL */
    bool wary;                  /* the rule has sharp turns of its own, so strides are short */
} lob_detail_question;

typedef struct lob_detail_sample {
    double time, value;
} lob_detail_sample;

lob_detail_sample lob_detail_ask(const lob_detail_question *question, double time);

/* A time in which the pair's offset changes by no more than about half. LOB_DETAIL_NEVER if it never does. */
double lob_detail_stride(const lob_detail_question *question, const lob_detail_moment *now);

/* The root between two samples of opposite sign, to far more than a float, on the side of `beyond`. */
double lob_detail_refine(const lob_detail_question *question, lob_detail_sample before, lob_detail_sample beyond);

/* The first root in the window, or LOB_DETAIL_NEVER. It strides forward, and looks into every dip on the way. */
double lob_detail_march(const lob_detail_question *question, lob_detail_window window);

#endif
