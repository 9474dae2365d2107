/* Logarithm and sine in plain arithmetic, because the last bits of libm's differ between platforms. */
#ifndef LOB_SRC_ELEMENTARY_H
#define LOB_SRC_ELEMENTARY_H

#define LOB_DETAIL_PI 3.141592653589793

typedef struct lob_detail_turn {
    double cosine, sine;
} lob_detail_turn;

/* For a positive, normal number. */
double lob_detail_log(double value);

/* For an angle from -pi to pi. */
lob_detail_turn lob_detail_turn_by(double angle);

#endif
