#include "mix.h"
#include "next.h"

char *memcpy();
int memcmp();

#define SLOTS 251
#define NAME 4

enum { EMPTY, REMOVED, USED };

struct slot {
    char state, name[NAME];
    unsigned value;
};

static struct slot slots[SLOTS];
static unsigned count;

static unsigned hash(name)
char *name;
{
    register unsigned i, sum = 5381;

    for (i = 0; i < NAME; i++)
        sum = sum * 33 ^ name[i];
    return sum % SLOTS;
}

/* The slot that holds the name, or else the one where it belongs. Some slot is always empty. */
static struct slot *find(name)
char *name;
{
    register struct slot *slot = slots + hash(name), *vacant = 0;

    for (;;) {
        if (slot->state == EMPTY)
            return vacant ? vacant : slot;
        if (slot->state == REMOVED) {
            if (!vacant)
                vacant = slot;
        } else if (memcmp(slot->name, name, NAME) == 0)
            return slot;
        if (++slot == slots + SLOTS)
            slot = slots;
    }
}

static unsigned *get(name)
char *name;
{
    register struct slot *slot = find(name);

    return slot->state == USED ? &slot->value : (unsigned *) 0;
}

static void insert(name, value)
char *name;
unsigned value;
{
    register struct slot *slot = find(name);

    if (slot->state != USED)
        count++;
    slot->state = USED;
    memcpy(slot->name, name, NAME);
    slot->value = value;
}

static void discard(name)
char *name;
{
    register struct slot *slot = find(name);

    if (slot->state == USED) {
        slot->state = REMOVED;
        count--;
    }
}

unsigned run(seed)
unsigned seed;
{
    char name[NAME];
    unsigned round, *value, checksum = 0;

    for (round = 0; round < 3000; round++) {
        seed = next(seed);
        name[0] = 'a' + (seed & 7);
        name[1] = 'e' + (seed >> 3 & 3);
        name[2] = 'r' + (seed >> 5 & 3);
        name[3] = 's';
        if (seed >> 13 <= 2)
            insert(name, round);
        else if (seed >> 13 == 3)
            discard(name);
        else {
            value = get(name);
            checksum = mix(checksum, value ? *value : 7);
        }
    }
    return mix(checksum, count);
}
