#include "mix.h"
#include "next.h"

char *memcpy(), *memset();

#define WIDTH 160
#define SIZE (WIDTH * 12)

static unsigned char picture[SIZE], packed[2 * SIZE];

static void to_differences(pixel, count)
register unsigned char *pixel;
register unsigned count;
{
    unsigned char current, previous = 0;

    while (count--) {
        current = *pixel;
        *pixel++ = current - previous;
        previous = current;
    }
}

static void from_differences(pixel, count)
register unsigned char *pixel;
register unsigned count;
{
    unsigned char previous = 0;

    while (count--) {
        previous += *pixel;
        *pixel++ = previous;
    }
}

static unsigned pack(input, size, output)
register unsigned char *input;
unsigned char *output;
unsigned size;
{
    register unsigned length;
    unsigned limit;
    unsigned char *out = output;

    while (size > 0) {
        limit = size < 128 ? size : 128;
        for (length = 1; length < limit && input[length] == input[0]; length++)
            continue;
        if (length > 1) {
            *out++ = 257 - length;
            *out++ = input[0];
        } else {
            while (length < limit && (length + 1 == limit || input[length] != input[length + 1]))
                length++;
            *out++ = length - 1;
            memcpy(out, input, length);
            out += length;
        }
        input += length;
        size -= length;
    }
    return out - output;
}

/* Returns 0 if the input is damaged. */
static unsigned unpack(input, size, output, room)
register unsigned char *input;
unsigned char *output;
unsigned size, room;
{
    unsigned char *end = input + size;
    unsigned header, length, written = 0;

    while (input != end) {
        header = *input++;
        if (header < 128) {
            length = header + 1;
            if (written + length > room || length > (unsigned) (end - input))
                return 0;
            memcpy(output + written, input, length);
            input += length;
        } else {
            length = 257 - header;
            if (written + length > room || input == end)
                return 0;
            memset(output + written, *input++, length);
        }
        written += length;
    }
    return written;
}

unsigned run(seed)
unsigned seed;
{
    register unsigned char *pixel;
    unsigned char shade = 0, slope = 0;
    unsigned round, length, checksum = 0;

    for (round = 0; round < 4; round++) {
        for (pixel = picture; pixel < picture + SIZE; pixel++) {
            seed = next(seed);
            if ((seed & 3) == 0)
                slope = seed >> 13;
            shade += slope;
            *pixel = shade;
        }
        for (pixel = picture; pixel < picture + SIZE; pixel += WIDTH)
            to_differences(pixel, WIDTH);
        length = pack(picture, SIZE, packed);
        checksum = mix(checksum, length + unpack(packed, length, picture, SIZE));
        for (pixel = picture; pixel < picture + SIZE; pixel += WIDTH) {
            from_differences(pixel, WIDTH);
            checksum = mix(checksum, pixel[WIDTH - 1]);
        }
    }
    return checksum;
}
