/* The result that holds only a status. The rest of <lob/shot.h>; not API. */
#ifndef LOBI_SHOT_H
#define LOBI_SHOT_H

static inline lob_shot lobi_no_shot(lob_status status)
{
    const lob_shot shot = {status, 0, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}, {0, 0, 0}, 0, 0};
    return shot;
}

#endif
