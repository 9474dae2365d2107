/* The header-only core: roots, lead, motion and first contact. It needs no lob library. */
#ifndef LOB_CORE_H
#define LOB_CORE_H

#include "impact.h"
#include "intercept.h"
#include "quadratic.h"

#endif
