#include "mix.h"
#include "next.h"

#define WIDTH 160
#define HEIGHT 100
#define STRIDE (WIDTH / 8)
#define SIGN(value) ((value) > 0 ? 1 : (value) < 0 ? -1 : 0)

struct point { int x, y; };

static unsigned char bitmap[STRIDE * HEIGHT];

static void invert(x, y)
register int x, y;
{
    if (x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT)
        bitmap[y * STRIDE + (x >> 3)] ^= 0x80 >> (x & 7);
}

static void line(from, to)
struct point *from, *to;
{
    register int x = from->x, y = from->y;
    int width = to->x > x ? to->x - x : x - to->x, height = to->y > y ? to->y - y : y - to->y;
    int step_x = SIGN(to->x - x), step_y = SIGN(to->y - y);
    int doubled, error = width - height;

    while (x != to->x || y != to->y) {
        invert(x, y);
        doubled = 2 * error;
        if (doubled > -height) {
            error -= height;
            x += step_x;
        }
        if (doubled < width) {
            error += width;
            y += step_y;
        }
    }
}

static void circle(centre, radius)
struct point *centre;
int radius;
{
    register int x = radius, y = 0;
    int error = 1 - radius;

    while (x >= y) {
        invert(centre->x + x, centre->y + y);
        invert(centre->x - x, centre->y + y);
        invert(centre->x + x, centre->y - y);
        invert(centre->x - x, centre->y - y);
        invert(centre->x + y, centre->y + x);
        invert(centre->x - y, centre->y + x);
        invert(centre->x + y, centre->y - x);
        invert(centre->x - y, centre->y - x);
        y++;
        if (error < 0)
            error += 2 * y + 1;
        else {
            x--;
            error += 2 * (y - x) + 1;
        }
    }
}

unsigned run(seed)
unsigned seed;
{
    register unsigned i, checksum = 0;
    struct point from, to;

    from.x = from.y = 0;
    for (i = 0; i < 70; i++) {
        seed = next(seed);
        to.x = (int) (seed % 180) - 10;
        to.y = (int) (seed >> 9) - 14;
        line(&from, &to);
        circle(&to, seed & 31);
        from = to;
    }
    for (i = 0; i < STRIDE * HEIGHT; i++)
        checksum = mix(checksum, bitmap[i]);
    return checksum;
}
