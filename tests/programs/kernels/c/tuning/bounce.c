#include "mix.h"
#include "next.h"

#define WIDTH 2000
#define HEIGHT 1200
#define ABS(value) ((value) < 0 ? -(value) : (value))

struct axis { int position, speed; };

struct ball {
    struct axis x, y;
    int radius;
    unsigned hits;
};

static struct ball all[24];

static void advance(axis, limit)
register struct axis *axis;
int limit;
{
    axis->position += axis->speed;
    if (axis->position < 0 || axis->position > limit) {
        axis->position = axis->position < 0 ? 0 : limit;
        axis->speed = -axis->speed * 4 / 5;
    }
}

static int touches(ball, other)
register struct ball *ball, *other;
{
    int reach = ball->radius + other->radius;

    return ABS(ball->x.position - other->x.position) < reach && ABS(ball->y.position - other->y.position) < reach;
}

static void step(balls, count)
struct ball *balls;
unsigned count;
{
    register struct ball *ball, *other;
    struct ball *end = balls + count;
    int speed;

    for (ball = balls; ball < end; ball++) {
        ball->y.speed += 2;
        advance(&ball->x, WIDTH);
        advance(&ball->y, HEIGHT);
    }
    for (ball = balls + 1; ball < end; ball++)
        for (other = balls; other < ball; other++)
            if (touches(ball, other)) {
                speed = ball->x.speed;
                ball->x.speed = other->x.speed;
                other->x.speed = speed;
                speed = ball->y.speed;
                ball->y.speed = other->y.speed;
                other->y.speed = speed;
                ball->hits++;
                other->hits++;
            }
}

unsigned run(seed)
unsigned seed;
{
    register struct ball *ball;
    unsigned round, checksum = 0;

    for (ball = all; ball < all + 24; ball++) {
        seed = next(seed);
        ball->x.position = seed % 2000;
        ball->x.speed = (int) (seed >> 10) - 32;
        seed = next(seed);
        ball->y.position = seed % 1200;
        ball->y.speed = 0;
        ball->radius = 20 + (seed >> 11);
        ball->hits = 0;
    }
    for (round = 0; round < 80; round++)
        step(all, 24);
    for (ball = all; ball < all + 24; ball++)
        checksum = mix(checksum, ball->x.position + ball->y.position + ball->hits);
    return checksum;
}
