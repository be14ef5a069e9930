#include "mix.h"
#include "next.h"

#define PAGES 256
#define OWNERS 32

/* An owner who has no block has one of size 0. */
struct block {
    unsigned start, size;
};

static unsigned largest[2 * PAGES];
static struct block owned[OWNERS];

static void start_tree()
{
    register unsigned node;

    largest[1] = PAGES;
    for (node = 2; node < 2 * PAGES; node++)
        largest[node] = largest[node / 2] / 2;
}

static void set(node, size, unused)
register unsigned node, size;
unsigned unused;
{
    unsigned left, right;

    largest[node] = unused;
    while (node > 1) {
        node /= 2;
        size *= 2;
        left = largest[2 * node];
        right = largest[2 * node + 1];
        largest[node] = left + right == size ? size : left > right ? left : right;
    }
}

/* Returns 0 if there is no room. */
static int allocate(pages, block)
unsigned pages;
struct block *block;
{
    register unsigned node = 1, size = PAGES;
    unsigned wanted = 1, start = 0;

    while (wanted < pages)
        wanted *= 2;
    if (largest[1] < wanted)
        return 0;
    while (size > wanted) {
        size /= 2;
        node *= 2;
        if (largest[node] < wanted) {
            node++;
            start += size;
        }
    }
    set(node, size, 0);
    block->start = start;
    block->size = size;
    return 1;
}

static void release(block)
register struct block *block;
{
    set((PAGES + block->start) / block->size, block->size, block->size);
    block->size = 0;
}

unsigned run(seed)
unsigned seed;
{
    register struct block *slot;
    unsigned round, checksum = 0;

    start_tree();
    for (round = 0; round < 1600; round++) {
        seed = next(seed);
        slot = &owned[seed % OWNERS];
        if (slot->size != 0)
            release(slot);
        else
            checksum = mix(checksum, allocate(1 + (seed >> 8) % 20, slot) ? slot->start : PAGES);
    }
    return mix(checksum, largest[1]);
}
