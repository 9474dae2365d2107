/* All of lob. Link the library to use it; <lob/core.h> alone needs no linking. */
#ifndef LOB_LOB_H
#define LOB_LOB_H

#include "agent.h"
#include "aim.h"
#include "chase.h"
#include "core.h"
#include "dodge.h"
#include "engines.h"
#include "missile.h"
#include "odds.h"
#include "path.h"
#include "scan.h"
#include "senses.h"
#include "track.h"
#include "weapon.h"
#include "world.h"

/* The LOB_VERSION that the linked library was built with. */
LOB_API int32_t lob_version(void);

#endif
