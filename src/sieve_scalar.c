/* The sieve for any processor. */
#include "sieve.h"

#define TARGET
#define SIEVE lobi_sieve_scalar
enum { LANES = 1 };
typedef float wide;

static inline wide load(const float *from) { return *from; }
static inline wide spread(float value) { return value; }
static inline wide add(wide a, wide b) { return a + b; }
static inline wide sub(wide a, wide b) { return a - b; }
static inline wide mul(wide a, wide b) { return a * b; }
static inline wide divide(wide a, wide b) { return a / b; }
static inline wide lesser(wide a, wide b) { return a < b ? a : b; }
static inline wide greater(wide a, wide b) { return a > b ? a : b; }
static inline uint32_t lanes_at_most(wide a, wide b) { return a <= b; }

#include "sieve_kernel.h"
