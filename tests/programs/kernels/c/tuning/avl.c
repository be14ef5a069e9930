#include "mix.h"
#include "next.h"

#define CAPACITY 300

struct node {
    unsigned key;
    int height;
    struct node *children[2];
};

static struct node nodes[CAPACITY];
static unsigned used;

static int height(node, side)
struct node *node;
int side;
{
    register struct node *child = node->children[side];

    return child ? child->height : 0;
}

static void measure(node)
register struct node *node;
{
    int left = height(node, 0), right = height(node, 1);

    node->height = 1 + (left > right ? left : right);
}

static struct node *lift(parent, side)
register struct node *parent;
int side;
{
    register struct node *child = parent->children[side];

    parent->children[side] = child->children[1 - side];
    child->children[1 - side] = parent;
    measure(parent);
    measure(child);
    return child;
}

static struct node *insert(node, key)
register struct node *node;
unsigned key;
{
    register struct node *child;
    int side;

    if (!node) {
        node = &nodes[used++];
        node->key = key;
        node->height = 1;
        node->children[0] = node->children[1] = 0;
        return node;
    }
    if (key == node->key)
        return node;
    side = key > node->key;
    child = insert(node->children[side], key);
    node->children[side] = child;
    if (height(node, side) - height(node, 1 - side) < 2) {
        measure(node);
        return node;
    }
    if (height(child, 1 - side) > height(child, side))
        node->children[side] = lift(child, 1 - side);
    return lift(node, side);
}

/* Returns -1 if the key is not there. */
static int depth_of(node, key)
register struct node *node;
unsigned key;
{
    register int depth;

    for (depth = 0; node; depth++) {
        if (node->key == key)
            return depth;
        node = node->children[key > node->key];
    }
    return -1;
}

unsigned run(seed)
unsigned seed;
{
    struct node *root = 0;
    register unsigned i, checksum = 0;
    int depth;

    for (i = 0; i < CAPACITY; i++) {
        seed = next(seed);
        root = insert(root, seed % 1024);
    }
    for (i = 0; i < 1024; i++) {
        depth = depth_of(root, i);
        checksum = mix(checksum, depth < 0 ? 50 : depth);
    }
    return checksum;
}
