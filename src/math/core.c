/* Compiles the header-only core once, as exported functions: for other languages, lockstep and -ffast-math games. */
#undef LOB_LINK_CORE
#define LOBI_EXPORT_CORE
#include "../library.h"

int32_t lob_version(void) { return LOB_VERSION; }
