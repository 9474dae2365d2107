/* The library's one copy of the core: for other languages, lockstep games and -ffast-math builds. */
#undef LOB_LINK_CORE
#define LOBI_EXPORT_CORE
#include "../library.h"

int32_t lob_version(void) { return LOB_VERSION; }
