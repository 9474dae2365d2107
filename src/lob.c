/* The whole library as one translation unit, for build systems other than lob's own CMake file. */
#include "math/core.c" /* first: it turns the core's inline functions into the exported ones */

#include "math/clearing.c"
#include "math/directions.c"
#include "math/elementary.c"
#include "math/minima.c"
#include "math/roots.c"
#include "math/wide.c"

#include "motion/contact.c"
#include "motion/engines.c"
#include "motion/estimate.c"
#include "motion/landing.c"
#include "motion/path.c"
#include "motion/track.c"

#include "aim/aim.c"
#include "aim/arcs.c"
#include "aim/launcher.c"
#include "aim/marksman.c"
#include "aim/meetings.c"
#include "aim/solve.c"

#include "scan/build.c"
#include "scan/grid.c"
#include "scan/query.c"
#include "scan/sieve.c"

#include "dodge/compass.c"
#include "dodge/escape.c"
#include "dodge/evade.c"
#include "dodge/move.c"
#include "dodge/penetration.c"
#include "dodge/senses.c"
#include "dodge/sidestep.c"
#include "dodge/watchlist.c"
