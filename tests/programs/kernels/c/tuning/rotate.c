#include "mix.h"
#include "next.h"

/* Twelve of its bits are the fraction. */
typedef int fixed;

struct vector { fixed x, y, z; };

static fixed sines[17] = {
    0, 401, 799, 1189, 1567, 1931, 2276, 2598, 2896, 3166, 3406, 3612, 3784, 3920, 4017, 4076, 4096
};

static struct vector corners[20];

static fixed times(a, b)
fixed a, b;
{
    return (fixed) ((long) a * b >> 12);
}

static fixed sine(angle)
unsigned angle;
{
    unsigned step = angle % 32;
    fixed size = sines[step <= 16 ? step : 32 - step];

    return angle % 64 < 32 ? size : -size;
}

static void turn(from, yaw, pitch, to)
register struct vector *from, *to;
unsigned yaw, pitch;
{
    fixed z, sin = sine(yaw), cos = sine(yaw + 16);

    to->x = times(from->x, cos) + times(from->z, sin);
    z = times(from->z, cos) - times(from->x, sin);
    sin = sine(pitch);
    cos = sine(pitch + 16);
    to->y = times(from->y, cos) - times(z, sin);
    to->z = times(from->y, sin) + times(z, cos);
}

static void project(vector, x, y)
register struct vector *vector;
int *x, *y;
{
    fixed scale = (fixed) (400L * 4096 / ((long) vector->z + 16384));

    *x = 320 + times(vector->x, scale);
    *y = 175 - times(vector->y, scale);
}

static fixed length_squared(vector)
register struct vector *vector;
{
    return times(vector->x, vector->x) + times(vector->y, vector->y) + times(vector->z, vector->z);
}

static fixed coordinate(seed)
unsigned *seed;
{
    *seed = next(*seed);
    return (fixed) (*seed >> 3) - 4096;
}

unsigned run(seed)
unsigned seed;
{
    register struct vector *corner;
    struct vector turned;
    unsigned frame, checksum = 0;
    int x, y;

    for (corner = corners; corner < corners + 20; corner++) {
        corner->x = coordinate(&seed);
        corner->y = coordinate(&seed);
        corner->z = coordinate(&seed);
    }
    for (frame = 0; frame < 40; frame++)
        for (corner = corners; corner < corners + 20; corner++) {
            turn(corner, frame * 3, frame, &turned);
            project(&turned, &x, &y);
            checksum = mix(checksum, x + y + length_squared(&turned));
        }
    return checksum;
}
