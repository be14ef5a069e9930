#include "mix.h"
#include "next.h"

char *memset();
int memcmp();

#define SIZE 2000
#define SHORTEST 3
#define LONGEST 18

static unsigned char text[SIZE], packed[SIZE + SIZE / 8], unpacked[SIZE];

static unsigned compress(input, size, output)
unsigned char *input, *output;
unsigned size;
{
    unsigned last_seen[256];
    register unsigned at = 0, length;
    unsigned from, code, *seen;
    unsigned char flag = 0, *flags = output, *out = output;

    memset(last_seen, 0, sizeof last_seen);
    while (at < size) {
        if (flag == 0) {
            flags = out++;
            *flags = 0;
            flag = 1;
        }
        from = at;
        length = 0;
        if (at + 1 < size) {
            seen = &last_seen[(input[at] << 3 ^ input[at + 1]) & 255];
            from = *seen;
            *seen = at;
        }
        if (from < at)
            while (length < LONGEST && at + length < size && input[from + length] == input[at + length])
                length++;
        if (length >= SHORTEST) {
            code = (at - from) << 4 | (length - SHORTEST);
            *flags |= flag;
            *out++ = code;
            *out++ = code >> 8;
            at += length;
        } else
            *out++ = input[at++];
        flag <<= 1;
    }
    return out - output;
}

static unsigned expand(input, size, output)
register unsigned char *input;
unsigned char *output;
unsigned size;
{
    register unsigned char *out = output;
    unsigned char *from, *end = input + size;
    unsigned flags, bit, code, length;

    while (input < end) {
        flags = *input++;
        for (bit = 0; bit < 8 && input != end; bit++) {
            if ((flags & 1) == 0)
                *out++ = *input++;
            else {
                code = input[0] | (unsigned) input[1] << 8;
                input += 2;
                from = out - (code >> 4);
                for (length = (code & 15) + SHORTEST; length > 0; length--)
                    *out++ = *from++;
            }
            flags >>= 1;
        }
    }
    return out - output;
}

unsigned run(seed)
unsigned seed;
{
    register unsigned i;
    unsigned round, packed_length, length, checksum = 0;

    for (round = 0; round < 4; round++) {
        for (i = 0; i < SIZE; i++) {
            seed = next(seed);
            text[i] = i >= 23 && (seed & 7) != 0 ? text[i - 23] : 'a' + (seed >> 12);
        }
        packed_length = compress(text, SIZE, packed);
        length = expand(packed, packed_length, unpacked);
        checksum = mix(checksum, packed_length * 2 + (length == SIZE && memcmp(unpacked, text, SIZE) == 0));
    }
    return checksum;
}
