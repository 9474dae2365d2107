/* Logarithm and sine in plain arithmetic, because the last bits of libm's differ between platforms. */
#ifndef LOB_SRC_ELEMENTARY_H
#define LOB_SRC_ELEMENTARY_H

#define LOBI_PI 3.141592653589793

typedef struct lobi_turn {
    double cosine, sine;
} lobi_turn;

/* For a positive, normal number. */
double lobi_log(double value);

/* For an angle from -pi to pi. */
lobi_turn lobi_turn_by(double angle);

#endif
