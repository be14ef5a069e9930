#include "mix.h"
#include "next.h"

char *memcpy(), *memset();

#define SOURCE 16
#define WIDTH 64
#define HEIGHT 40

static unsigned char source[SOURCE][SOURCE];

static unsigned blend(from, to, share)
unsigned from, to, share;
{
    return (from * (128 - share) + to * share) >> 7;
}

static void sample_row(y, step, row)
unsigned y, step;
unsigned char *row;
{
    unsigned char *upper = source[y >> 7], *lower = source[(y >> 7) + 1];
    register unsigned column, x = 0;
    unsigned i, top, bottom;

    for (i = 0; i < WIDTH; i++) {
        column = x >> 7;
        top = blend(upper[column], upper[column + 1], x & 127);
        bottom = blend(lower[column], lower[column + 1], x & 127);
        row[i] = blend(top, bottom, y & 127);
        x += step;
    }
}

static void dither_row(row, errors, bits)
unsigned char *row, *bits;
int *errors;
{
    int below[WIDTH + 2];
    register unsigned x;
    register int error;

    memset(below, 0, sizeof below);
    memset(bits, 0, WIDTH / 8);
    for (x = 0; x < WIDTH; x++) {
        error = (int) row[x] + (errors[x + 1] >> 4);
        if (error >= 128) {
            bits[x / 8] |= 0x80 >> x % 8;
            error -= 255;
        }
        errors[x + 2] += 7 * error;
        below[x] += 3 * error;
        below[x + 1] += 5 * error;
        below[x + 2] += error;
    }
    memcpy(errors, below, sizeof below);
}

unsigned run(seed)
unsigned seed;
{
    unsigned char row[WIDTH], bits[WIDTH / 8];
    int errors[WIDTH + 2];
    register unsigned x, y;
    unsigned round, step, checksum = 0;

    for (y = 0; y < SOURCE; y++)
        for (x = 0; x < SOURCE; x++)
            source[y][x] = seed = next(seed);
    for (round = 0; round < 2; round++) {
        seed = next(seed);
        step = 14 + seed % 16;
        memset(errors, 0, sizeof errors);
        for (y = 0; y < HEIGHT; y++) {
            sample_row(y * step, step, row);
            dither_row(row, errors, bits);
            for (x = 0; x < WIDTH / 8; x++)
                checksum = mix(checksum, bits[x]);
        }
    }
    return checksum;
}
