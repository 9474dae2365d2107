/* The definition of lob_v3. The rest of <lob/vec3.h>; not API. */
#ifndef LOBI_VEC3_H
#define LOBI_VEC3_H

#ifndef LOB_LINK_CORE
LOB_CORE lob_vec3 lob_v3(float x, float y, float z)
{
    const lob_vec3 vector = {x, y, z};
    return vector;
}
#endif

#endif
