#include "mix.h"
#include "next.h"

char *strcat(), *strcpy();

static char *patterns[6] = { "*.txt", "re*.*", "*[0-9].?a?", "[!a-m]*e*.c", "*a*e*", "????[-_]*.[bd]*" };
static char *parts[8] = { "Read", "me", "GAME", "_old", "save", "7", "-1986", "note" };
static char *endings[4] = { ".TXT", ".c", ".bak", ".dat" };

static int class_has(item, end, letter)
register char *item;
char *end;
register int letter;
{
    int is_negated = *item == '!';

    if (is_negated)
        item++;
    while (item < end)
        if (end - item >= 3 && item[1] == '-') {
            if (letter >= item[0] && letter <= item[2])
                return !is_negated;
            item += 3;
        } else if (*item++ == letter)
            return !is_negated;
    return is_negated;
}

/* Returns the rest of the pattern, or null if its first item does not take the letter. */
static char *step(pattern, letter)
register char *pattern;
int letter;
{
    register char *end;

    switch (*pattern) {
    case 0:
        return 0;
    case '?':
        return pattern + 1;
    case '[':
        for (end = pattern + 1; *end != ']'; end++)
            if (*end == 0)
                return 0;
        return class_has(pattern + 1, end, letter) ? end + 1 : (char *) 0;
    default:
        return *pattern == letter ? pattern + 1 : (char *) 0;
    }
}

static int lower(c)
int c;
{
    return c >= 'A' && c <= 'Z' ? c + ('a' - 'A') : c;
}

static int matches(pattern, name)
register char *pattern, *name;
{
    char *rest, *after_star = 0, *start = name;

    while (*name)
        if (*pattern == '*') {
            after_star = ++pattern;
            start = name;
        } else if ((rest = step(pattern, lower(*name))) != 0) {
            pattern = rest;
            name++;
        } else if (after_star) {
            pattern = after_star;
            name = ++start;
        } else
            return 0;
    while (*pattern == '*')
        pattern++;
    return *pattern == 0;
}

unsigned run(seed)
unsigned seed;
{
    char name[16];
    register unsigned i, found;
    unsigned round, checksum = 0;

    for (round = 0; round < 130; round++) {
        seed = next(seed);
        strcpy(name, parts[seed % 8]);
        strcat(name, parts[(seed >> 4) % 8]);
        strcat(name, endings[seed >> 14]);
        found = 0;
        for (i = 0; i < 6; i++)
            found = found << 1 | matches(patterns[i], name);
        checksum = mix(checksum, found);
    }
    return checksum;
}
