#include "mix.h"
#include "next.h"

char *memset();

#define LENGTH 1000
#define ENTRIES 300
#define SLOTS 512
#define FIRST 256

struct entry {
    unsigned prefix;
    unsigned char last;
};

static struct entry entries[ENTRIES];
static unsigned slots[SLOTS], packed[LENGTH];
static unsigned char original[LENGTH], copy[LENGTH];

static unsigned compress(text, length, codes)
unsigned char *text;
unsigned length, *codes;
{
    register unsigned slot, code;
    unsigned char *end = text + length;
    unsigned prefix, last, known = 0, count = 0;

    if (length == 0)
        return 0;
    memset(slots, 0, sizeof slots);
    prefix = *text++;
    while (text < end) {
        last = *text++;
        slot = ((prefix * 5) ^ (last << 4)) % SLOTS;
        while ((code = slots[slot]) != 0
               && (entries[code - FIRST].prefix != prefix || entries[code - FIRST].last != last))
            slot = (slot + 1) % SLOTS;
        if (code != 0) {
            prefix = code;
            continue;
        }
        codes[count++] = prefix;
        if (known < ENTRIES) {
            entries[known].prefix = prefix;
            entries[known].last = last;
            slots[slot] = FIRST + known++;
        }
        prefix = last;
    }
    codes[count] = prefix;
    return count + 1;
}

static void reverse(low, high)
register unsigned char *low, *high;
{
    unsigned char byte;

    for (; low < high; low++, high--) {
        byte = *low;
        *low = *high;
        *high = byte;
    }
}

static unsigned expand(codes, count, text)
unsigned *codes, count;
unsigned char *text;
{
    register unsigned char *out = text;
    register unsigned link;
    unsigned char *start;
    unsigned i, code;

    for (i = 0; i < count; i++) {
        start = out;
        for (link = code = codes[i]; link >= FIRST; link = entries[link - FIRST].prefix)
            *out++ = entries[link - FIRST].last;
        if (i >= 1 && i <= ENTRIES) {
            entries[i - 1].last = link;
            if (code == FIRST + i - 1)
                *start = link;
        }
        *out++ = link;
        reverse(start, out - 1);
        if (i < ENTRIES)
            entries[i].prefix = code;
    }
    return out - text;
}

unsigned run(seed)
unsigned seed;
{
    register unsigned i;
    unsigned round, letter, count, length, checksum = 0;

    for (round = 0; round < 3; round++) {
        letter = 'a';
        for (i = 0; i < LENGTH; i++) {
            seed = next(seed);
            if ((seed & 3) == 0)
                letter = 'a' + (seed >> 13);
            original[i] = letter;
        }
        count = compress(original, LENGTH, packed);
        length = expand(packed, count, copy);
        for (i = 0; i < count; i++)
            checksum = mix(checksum, packed[i]);
        for (i = 0; i < length; i++)
            checksum = mix(checksum, copy[i]);
    }
    return checksum;
}
