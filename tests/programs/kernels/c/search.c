#include "next.h"

static unsigned char letters[4096];

static unsigned count_matches(text, text_length, pattern, length)
unsigned char *text, *pattern;
unsigned text_length, length;
{
    register unsigned i;
    register unsigned char *window;
    unsigned char skips[256];
    unsigned count = 0, at = 0;

    for (i = 0; i < 256; i++)
        skips[i] = length;
    for (i = 0; i < length - 1; i++)
        skips[pattern[i]] = length - 1 - i;
    while (at + length <= text_length) {
        window = text + at;
        i = length;
        while (i > 0 && window[i - 1] == pattern[i - 1])
            i--;
        if (i == 0)
            count++;
        at += skips[window[length - 1]];
    }
    return count;
}

unsigned run(seed)
unsigned seed;
{
    register unsigned i;
    unsigned total = 0;

    for (i = 0; i < 4096; i++) {
        seed = next(seed);
        letters[i] = 'a' + (seed & 7);
    }
    for (i = 0; i < 48; i++)
        total += count_matches(letters, 4096, letters + i * 16, 2 + i % 8);
    return total;
}
