#include "mix.h"
#include "next.h"

#define ROOMS 5
#define CAPACITY 32
#define NO_ROOM 99

struct meeting {
    unsigned start, end;
    unsigned char people, room;
};

static unsigned char seats[ROOMS] = { 4, 6, 10, 12, 16 };
static struct meeting meetings[CAPACITY];
static unsigned count;

static int is_free(room, start, end)
unsigned room, start, end;
{
    register struct meeting *other, *limit = meetings + count;

    for (other = meetings; other < limit; other++)
        if (other->room == room && other->start < end && start < other->end)
            return 0;
    return 1;
}

static unsigned book(start, end, people)
unsigned start, end, people;
{
    register struct meeting *meeting;
    register unsigned room;

    for (room = 0; room < ROOMS; room++)
        if (seats[room] >= people && is_free(room, start, end))
            break;
    if (room == ROOMS || count == CAPACITY)
        return NO_ROOM;
    meeting = &meetings[count++];
    meeting->start = start;
    meeting->end = end;
    meeting->people = people;
    meeting->room = room;
    return room;
}

static void forget_until(now)
unsigned now;
{
    register unsigned i, kept = 0;

    for (i = 0; i < count; i++)
        if (meetings[i].end > now) {
            meetings[kept] = meetings[i];
            kept++;
        }
    count = kept;
}

static unsigned empty_seats(now)
unsigned now;
{
    register struct meeting *meeting, *limit = meetings + count;
    unsigned empty = 0;

    for (meeting = meetings; meeting < limit; meeting++)
        if (meeting->start <= now && now < meeting->end)
            empty += seats[meeting->room] - meeting->people;
    return empty;
}

/* Returns 0 if there is none. */
static unsigned next_start(now)
unsigned now;
{
    register struct meeting *meeting, *limit = meetings + count;
    unsigned first = 0;

    for (meeting = meetings; meeting < limit; meeting++)
        if (meeting->start > now && (first == 0 || meeting->start < first))
            first = meeting->start;
    return first;
}

unsigned run(seed)
unsigned seed;
{
    unsigned now, request, start, checksum = 0;

    for (now = 0; now < 6000; now += 30) {
        forget_until(now);
        for (request = 0; request < 3; request++) {
            seed = next(seed);
            start = now + 15 * (seed % 32);
            checksum = mix(checksum, book(start, start + 30 + 15 * (seed >> 14), 2 + (seed >> 5 & 15)));
        }
        checksum = mix(checksum, empty_seats(now));
        if ((start = next_start(now)) != 0)
            checksum = mix(checksum, start - now);
    }
    return checksum;
}
