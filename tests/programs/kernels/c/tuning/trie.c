#include "mix.h"
#include "next.h"

#define NODES 700

enum { KNOWN, NEW, FULL };

struct node {
    char letter, is_word;
    struct node *child, *sibling;
};

/* The first is the root. */
static struct node nodes[NODES];
static unsigned used = 1;
static char letters[] = "etaoinsr";

static struct node *child(parent, letter)
struct node *parent;
int letter;
{
    register struct node *at = parent->child;

    while (at && at->letter != letter)
        at = at->sibling;
    return at;
}

static struct node *add_child(parent, letter)
struct node *parent;
int letter;
{
    register struct node *at;

    if (used == NODES)
        return 0;
    at = &nodes[used++];
    at->letter = letter;
    at->is_word = 0;
    at->child = 0;
    at->sibling = parent->child;
    parent->child = at;
    return at;
}

static int insert(word, length)
char *word;
unsigned length;
{
    register struct node *at = nodes, *below;

    for (; length > 0; length--, word++) {
        if ((below = child(at, *word)) == 0 && (below = add_child(at, *word)) == 0)
            return FULL;
        at = below;
    }
    if (at->is_word)
        return KNOWN;
    at->is_word = 1;
    return NEW;
}

static unsigned words_from(node)
struct node *node;
{
    register struct node *at;
    register unsigned count = node->is_word;

    for (at = node->child; at; at = at->sibling)
        count += words_from(at);
    return count;
}

static unsigned completions(prefix, length)
char *prefix;
unsigned length;
{
    register struct node *at = nodes;

    for (; length > 0; length--)
        if ((at = child(at, *prefix++)) == 0)
            return 0;
    return words_from(at);
}

static void spell(bits, word, length)
register unsigned bits;
register char *word;
unsigned length;
{
    for (; length > 0; length--) {
        *word++ = letters[bits & 7];
        bits >>= 3;
    }
}

unsigned run(seed)
unsigned seed;
{
    char word[5];
    unsigned round, checksum = 0;

    for (round = 0; round < 600; round++) {
        seed = next(seed);
        spell(seed, word, sizeof word);
        checksum = mix(checksum, insert(word, 2 + round % 4));
        seed = next(seed);
        spell(seed, word, sizeof word);
        checksum = mix(checksum, completions(word, 2 + round % 2));
    }
    return checksum;
}
