#include "numbers.h"

#include <ctype.h>
#include <math.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST = 256, MOST_PARTS = 6 };

static const char decimal_comma[] = "that may be a decimal comma; write decimals with a point, as in 1.5";

typedef struct part {
    float value;
    int32_t axis;           /* 0 to 2 if it has a label; otherwise -1 */
    bool has_point, padded; /* padded: a leading zero, as in 1,05 or 1,000 */
    bool glued;             /* to the one before, by a bare comma between digits */
} part;

static bool is_digit(char c) { return isdigit((unsigned char)c) != 0; }

static const char *skip(const char *text, const char *these) { return text + strspn(text, these); }

/* Copies in lower case, with plain signs and spaces for the typographic ones, and without quotes. */
static bool tidy(const char *text, char *plain)
{
    static const char *const swaps[][2] = {
        {"\xe2\x88\x92", "-"}, {"\xe2\x80\x93", "-"}, {"\xc2\xa0", " "}, {"\xef\xbb\xbf", " "}, {"\"", " "}};
    size_t length = 0;
    for (; *text != '\0' && length + 1 < LONGEST; ++length) {
        size_t taken = 1;
        plain[length] = (char)(isspace((unsigned char)*text) ? ' ' : tolower((unsigned char)*text));
        for (size_t i = 0; i < sizeof swaps / sizeof *swaps; ++i) {
            if (strncmp(text, swaps[i][0], strlen(swaps[i][0])) == 0) {
                plain[length] = swaps[i][1][0];
                taken = strlen(swaps[i][0]);
            }
        }
        text += taken;
    }
    while (length > 0 && plain[length - 1] == ' ') {
        --length;
    }
    plain[length] = '\0';
    return *text == '\0';
}

/* Takes off one pair of brackets, and a type's name before them. NULL if they do not match. */
static const char *unwrap(char *text)
{
    static const char opening[] = "([{<";
    char *open = strpbrk(text, opening);
    if (open == NULL) {
        return text;
    }
    const char *name = skip(text, " ");
    const bool named = isalpha((unsigned char)*name) && skip(name, "abcdefghijklmnopqrstuvwxyz0123456789_:. ") == open;
    char *close = text + strlen(text) - 1;
    if ((name != open && !named) || *close != ")]}>"[strchr(opening, *open) - opening]) {
        return NULL;
    }
    *close = '\0';
    return open + 1;
}

static const char *read_part(const char **cursor, part *found)
{
    const char *text = *cursor;
    found->axis = -1;
    if (*text >= 'x' && *text <= 'z' && (*skip(text + 1, " ") == '=' || *skip(text + 1, " ") == ':')) {
        found->axis = *text - 'x';
        text = skip(skip(text + 1, " ") + 1, " ");
    }
    char *end;
    found->value = strtof(text, &end);
    const size_t length = (size_t)(end - text);
    if (length == 0 || memchr(text, 'x', length) != NULL || isnan(found->value)) {
        return "expected a number";
    }
    if (isinf(found->value) && memchr(text, 'i', length) == NULL) {
        return "that is too large for a float";
    }
    found->has_point = memchr(text, '.', length) != NULL;
    found->padded = text[0] == '0' && is_digit(text[1]);
    *cursor = end + (*end == 'f');
    return NULL;
}

static const char *read_parts(const char *text, part *parts, int32_t *count)
{
    bool glued = false;
    text = skip(text, " ");
    for (*count = 0; *count < MOST_PARTS;) {
        const char *problem = read_part(&text, &parts[*count]);
        if (problem != NULL) {
            return problem;
        }
        parts[(*count)++].glued = glued;
        const char *next = skip(text, " ");
        if (*next == '\0') {
            return NULL;
        }
        glued = text[0] == ',' && is_digit(text[-1]) && is_digit(text[1]);
        next = *next == ',' || *next == ';' ? skip(next + 1, " ") : next;
        if (next == text) {
            return "there is stray text after a number";
        }
        text = next;
    }
    return "there are too many numbers";
}

/* "1,2,3" is three numbers. But a bare comma between digits is in doubt where other separators are in use too. */
static bool may_hold_decimal_comma(const part *parts, int32_t count, const char *text)
{
    const bool other_separators = strpbrk(skip(text, " "), " ;=:") != NULL;
    for (int32_t i = 1; i < count; ++i) {
        const bool could_be_one = parts[i].glued && !parts[i].has_point && !parts[i - 1].has_point;
        if ((could_be_one && (other_separators || count > 3)) || (parts[i].glued && parts[i].padded)) {
            return true;
        }
    }
    return false;
}

static const char *assemble(const part *parts, int32_t count, lob_vec3 *vector)
{
    float values[3] = {0, 0, 0};
    bool given[3] = {false, false, false};
    if (count > 3 || (count < 2 && parts[0].axis < 0)) {
        return "expected two or three numbers, as in 1,2 or 1,2,3";
    }
    for (int32_t i = 0; i < count; ++i) {
        const int32_t axis = parts[i].axis < 0 ? i : parts[i].axis;
        if ((parts[i].axis < 0) != (parts[0].axis < 0) || given[axis]) {
            return "label each of x, y and z once, or none of them";
        }
        if (isinf(parts[i].value)) {
            return "a vector must be finite";
        }
        given[axis] = true;
        values[axis] = parts[i].value;
    }
    *vector = lob_v3(values[0], values[1], values[2]);
    return NULL;
}

const char *read_vector(const char *text, lob_vec3 *vector)
{
    char plain[LONGEST];
    if (!tidy(text, plain)) {
        return "that is too long";
    }
    const char *inner = unwrap(plain);
    if (inner == NULL) {
        return "the brackets do not match";
    }
    part parts[MOST_PARTS];
    int32_t count;
    const char *problem = read_parts(inner, parts, &count);
    if (problem != NULL) {
        return problem;
    }
    return may_hold_decimal_comma(parts, count, inner) ? decimal_comma : assemble(parts, count, vector);
}

const char *read_number(const char *text, float *number)
{
    char plain[LONGEST];
    if (!tidy(text, plain)) {
        return "that is too long";
    }
    const char *cursor = skip(plain, " ");
    part above;
    part below = {.value = 1, .axis = -1};
    const char *problem = read_part(&cursor, &above);
    if (problem == NULL && *skip(cursor, " ") == '/') {
        cursor = skip(skip(cursor, " ") + 1, " ");
        problem = read_part(&cursor, &below);
    }
    if (problem != NULL) {
        return problem;
    }
    if (*cursor != '\0' || above.axis >= 0 || below.axis >= 0) {
        return cursor[0] == ',' && is_digit(cursor[1]) ? decimal_comma : "expected one number and no unit";
    }
    if (below.value == 0 || isinf(below.value)) {
        return "that fraction has no value";
    }
    *number = above.value / below.value;
    return NULL;
}
