#include "mix.h"
#include "next.h"

char *memset();

#define WIDTH 48
#define HEIGHT 32
#define DEPTH 128

struct point {
    unsigned x, y;
};

struct stack {
    struct point points[DEPTH];
    unsigned length;
};

static unsigned char picture[HEIGHT][WIDTH];

static void push(stack, x, y)
register struct stack *stack;
unsigned x, y;
{
    register struct point *point;

    if (stack->length < DEPTH) {
        point = &stack->points[stack->length++];
        point->x = x;
        point->y = y;
    }
}

static void push_runs(stack, y, left, right, colour)
struct stack *stack;
unsigned y, left, right, colour;
{
    register unsigned char *row = picture[y];
    register unsigned x;
    int in_run = 0;

    for (x = left; x < right; x++)
        if (row[x] != colour)
            in_run = 0;
        else if (!in_run) {
            push(stack, x, y);
            in_run = 1;
        }
}

static unsigned flood(x, y, colour)
unsigned x, y, colour;
{
    struct stack stack;
    register unsigned char *row;
    unsigned left, right, old = picture[y][x], painted = 0;

    if (old == colour)
        return 0;
    stack.length = 0;
    push(&stack, x, y);
    while (stack.length > 0) {
        stack.length--;
        x = stack.points[stack.length].x;
        y = stack.points[stack.length].y;
        row = picture[y];
        if (row[x] != old)
            continue;
        left = x;
        right = x + 1;
        while (left > 0 && row[left - 1] == old)
            left--;
        while (right < WIDTH && row[right] == old)
            right++;
        memset(row + left, colour, right - left);
        painted += right - left;
        if (y > 0)
            push_runs(&stack, y - 1, left, right, old);
        if (y + 1 < HEIGHT)
            push_runs(&stack, y + 1, left, right, old);
    }
    return painted;
}

unsigned run(seed)
unsigned seed;
{
    register unsigned x, y;
    unsigned colour, checksum = 0;

    for (y = 0; y < HEIGHT; y++)
        for (x = 0; x < WIDTH; x++) {
            seed = next(seed);
            picture[y][x] = (seed & 7) == 0;
        }
    for (colour = 2; colour < 12; colour++) {
        seed = next(seed);
        checksum = mix(checksum, flood(seed % WIDTH, (seed >> 8) % HEIGHT, colour));
    }
    for (y = 0; y < HEIGHT; y++)
        for (x = 0; x < WIDTH; x++)
            checksum = mix(checksum, picture[y][x]);
    return checksum;
}
