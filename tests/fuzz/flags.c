/* The examples' argument parser: no crash, and whatever it accepts is a scene that lob accepts. */
#include "scene_flags.h"

#include <stdlib.h>

enum { LONGEST = 2048, MOST_WORDS = 32 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char text[LONGEST + 1] = {0};
    memcpy(text, data, size < LONGEST ? size : LONGEST);
    const char *words[MOST_WORDS] = {"fuzz", "--target", text};
    int count = 3;
    for (char *end = strchr(text, '|'); end != NULL && count < MOST_WORDS; end = strchr(end + 1, '|')) {
        *end = '\0';
        words[count++] = end + 1;
    }
    encounter e = default_encounter();
    flag flags[] = {ENCOUNTER_FLAGS(e), {0}};
    const command program = {"fuzz", "", "", flags};
    if (read_flags(&program, count, words) == GO_ON && finish_encounter(&program, &e) == GO_ON &&
        lob_impact(&e.shot, &e.target, e.horizon).status < 0) {
        abort();
    }
    return 0;
}
