#include "mix.h"
#include "next.h"

char *memset();

#define SIZE 16
#define COLUMNS 64
#define HEIGHT 200

struct vector {
    int x, y;
};

struct column {
    unsigned char height, shade;
};

struct axis {
    int cell, step;
    unsigned distance, spacing;
};

static unsigned char maze[SIZE][SIZE];
static struct column view[COLUMNS];

static void start_axis(axis, position, direction)
register struct axis *axis;
int position, direction;
{
    unsigned speed = direction < 0 ? -direction : direction, ahead = position & 255;

    axis->spacing = 16384 / (speed > 1 ? speed : 1);
    if (direction < 0)
        axis->step = -1;
    else {
        axis->step = 1;
        ahead = 256 - ahead;
    }
    axis->cell = position >> 8;
    axis->distance = (unsigned) ((unsigned long) ahead * axis->spacing >> 8);
}

static unsigned advance(axis)
register struct axis *axis;
{
    unsigned crossed = axis->distance;

    axis->cell += axis->step;
    axis->distance += axis->spacing;
    return crossed;
}

static void cast(eye, ray, column)
struct vector *eye, *ray;
struct column *column;
{
    struct axis x, y;
    register unsigned distance, wall;
    int is_side;

    start_axis(&x, eye->x, ray->x);
    start_axis(&y, eye->y, ray->y);
    do {
        is_side = x.distance < y.distance;
        distance = is_side ? advance(&x) : advance(&y);
    } while ((wall = maze[y.cell][x.cell]) == 0);
    column->height = HEIGHT * 64 / (distance > 64 ? distance : 64);
    column->shade = 2 * wall + is_side;
}

static void render(eye, facing)
struct vector *eye;
register struct vector *facing;
{
    struct vector ray;
    struct column *column = view;
    register int offset;

    for (offset = -COLUMNS / 2; offset < COLUMNS / 2; offset++) {
        ray.x = facing->x - facing->y * offset / 48;
        ray.y = facing->y + facing->x * offset / 48;
        cast(eye, &ray, column++);
    }
}

unsigned run(seed)
unsigned seed;
{
    struct vector eye, facing;
    register unsigned x, y;
    unsigned frame, checksum = 0;

    memset(maze, 1, sizeof maze);
    for (y = 1; y < SIZE - 1; y++)
        for (x = 1; x < SIZE - 1; x++) {
            seed = next(seed);
            maze[y][x] = (seed & 15) == 0 ? 2 + (seed >> 14) : 0;
        }
    facing.x = 256;
    facing.y = 0;
    for (frame = 0; frame < 26; frame++) {
        seed = next(seed);
        eye.x = 0x800 + (seed & 255);
        eye.y = 0x700 + (seed >> 8);
        render(&eye, &facing);
        for (x = 0; x < COLUMNS; x++)
            checksum = mix(mix(checksum, view[x].height), view[x].shade);
        facing.x -= facing.y >> 2;
        facing.y += facing.x >> 2;
    }
    return checksum;
}
