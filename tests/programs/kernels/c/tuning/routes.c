#include "mix.h"
#include "next.h"

#define TOWNS 100
#define ROADS 4
#define UNREACHED 30000

struct road { unsigned char to, length; };
struct visit { unsigned distance, town; };

static struct road map[TOWNS][ROADS];
static struct visit heap[TOWNS * ROADS + 1];
static unsigned length;

static void push(distance, town)
unsigned distance, town;
{
    register unsigned at = length++;

    while (at > 0 && heap[(at - 1) / 2].distance > distance) {
        heap[at] = heap[(at - 1) / 2];
        at = (at - 1) / 2;
    }
    heap[at].distance = distance;
    heap[at].town = town;
}

static int pop(nearest)
struct visit *nearest;
{
    register unsigned child, at = 0;
    struct visit last;

    if (length == 0)
        return 0;
    *nearest = heap[0];
    last = heap[--length];
    for (;;) {
        child = 2 * at + 1;
        if (child + 1 < length && heap[child + 1].distance < heap[child].distance)
            child++;
        if (child >= length || heap[child].distance >= last.distance)
            break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    return 1;
}

static void distances_from(start, distances)
unsigned start, *distances;
{
    register struct road *road;
    register unsigned i;
    struct visit visit;
    unsigned distance;

    for (i = 0; i < TOWNS; i++)
        distances[i] = UNREACHED;
    distances[start] = 0;
    push(0, start);
    while (pop(&visit)) {
        if (visit.distance > distances[visit.town])
            continue;
        for (i = 0, road = map[visit.town]; i < ROADS; i++, road++) {
            distance = visit.distance + road->length;
            if (distance < distances[road->to]) {
                distances[road->to] = distance;
                push(distance, road->to);
            }
        }
    }
}

unsigned run(seed)
unsigned seed;
{
    unsigned distances[TOWNS];
    register struct road *road;
    register unsigned i;
    unsigned start, checksum = 0;

    for (i = 0, road = map[0]; i < TOWNS * ROADS; i++, road++) {
        seed = next(seed);
        road->to = seed % TOWNS;
        road->length = 1 + (seed >> 10);
    }
    for (start = 0; start < 14; start++) {
        distances_from(start, distances);
        for (i = 0; i < TOWNS; i++)
            checksum = mix(checksum, distances[i]);
    }
    return checksum;
}
