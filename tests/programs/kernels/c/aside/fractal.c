#include "mix.h"
#include "next.h"

#define WIDTH 24
#define HEIGHT 14
#define LIMIT 16

/* Numbers are in 1024ths. */
#define TIMES(a, b) ((int) ((long) (a) * (b) >> 10))

struct point {
    int re, im;
};

static unsigned char screen[HEIGHT][WIDTH / 4];

/* Returns LIMIT if the point stays in the circle. */
static unsigned escape(re, im, c)
register int re, im;
struct point *c;
{
    unsigned round;
    int re_squared, im_squared, product;

    for (round = 0; round < LIMIT; round++) {
        re_squared = TIMES(re, re);
        im_squared = TIMES(im, im);
        if (re_squared + im_squared > 4096)
            break;
        product = TIMES(re, im);
        re = re_squared - im_squared + c->re;
        im = product + product + c->im;
    }
    return round;
}

static void draw(c, step)
struct point *c;
int step;
{
    register unsigned char *byte;
    register unsigned pixel;
    unsigned x, y, rounds;
    int re, im = -step * (HEIGHT / 2);

    for (y = 0; y < HEIGHT; y++) {
        re = -step * (WIDTH / 2);
        for (x = 0, byte = screen[y]; x < WIDTH / 4; x++, byte++)
            for (pixel = 0; pixel < 4; pixel++) {
                rounds = escape(re, im, c);
                *byte = *byte << 2 | (rounds == LIMIT ? 0 : 1 + rounds % 3);
                re += step;
            }
        im += step;
    }
}

unsigned run(seed)
unsigned seed;
{
    struct point c;
    register unsigned x, y;
    unsigned checksum = 0;
    int frame;

    for (frame = 0; frame < 2; frame++) {
        seed = next(seed);
        c.re = -900 + (int) (seed & 255);
        c.im = 100 + (int) (seed >> 8);
        draw(&c, 160 - 20 * frame);
        for (y = 0; y < HEIGHT; y++)
            for (x = 0; x < WIDTH / 4; x++)
                checksum = mix(checksum, screen[y][x]);
    }
    return checksum;
}
