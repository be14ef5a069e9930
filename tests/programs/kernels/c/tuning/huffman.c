#include "mix.h"
#include "next.h"

char *memset();

#define SYMBOLS 32
#define NODES (2 * SYMBOLS - 1)
#define ROOT (NODES - 1)

/* A parent of 0 is none, because node 0 is a leaf. */
struct node {
    unsigned weight;
    unsigned char parent, children[2];
};

static struct node nodes[NODES];
static unsigned char symbols[600], packed[400];

static unsigned lightest_orphan(count)
unsigned count;
{
    register struct node *node, *best = 0;

    for (node = nodes; node < nodes + count; node++)
        if (node->parent == 0 && (!best || node->weight < best->weight))
            best = node;
    return best - nodes;
}

static void build(text, length)
register unsigned char *text;
unsigned length;
{
    unsigned parent, side, child;

    memset(nodes, 0, sizeof nodes);
    while (length--)
        nodes[*text++].weight++;
    for (parent = SYMBOLS; parent < NODES; parent++)
        for (side = 0; side < 2; side++) {
            child = lightest_orphan(parent);
            nodes[child].parent = parent;
            nodes[parent].children[side] = child;
            nodes[parent].weight += nodes[child].weight;
        }
}

static unsigned encode(text, length, output, room)
unsigned char *text, *output;
unsigned length, room;
{
    register unsigned depth, bits = 0;
    unsigned node, parent;
    char path[SYMBOLS];

    memset(output, 0, room);
    while (length--) {
        depth = 0;
        for (node = *text++; (parent = nodes[node].parent) != 0; node = parent)
            path[depth++] = nodes[parent].children[1] == node;
        for (; depth > 0; bits++)
            if (path[--depth])
                output[bits / 8] |= 1 << bits % 8;
    }
    return bits;
}

static unsigned decode(input, bits)
unsigned char *input;
unsigned bits;
{
    register unsigned bit, node = ROOT;
    unsigned checksum = 0;

    for (bit = 0; bit < bits; bit++) {
        node = nodes[node].children[input[bit / 8] >> bit % 8 & 1];
        if (node < SYMBOLS) {
            checksum = mix(checksum, node);
            node = ROOT;
        }
    }
    return checksum;
}

unsigned run(seed)
unsigned seed;
{
    register unsigned i;
    unsigned round, bits, checksum = 0;

    for (round = 0; round < 3; round++) {
        for (i = 0; i < 600; i++) {
            seed = next(seed);
            symbols[i] = seed & seed >> 8 & 31;
        }
        build(symbols, 600);
        bits = encode(symbols, 600, packed, 400);
        checksum = mix(checksum, bits ^ decode(packed, bits));
    }
    return checksum;
}
