#include "mix.h"
#include "next.h"

char *memcpy();

#define SETS 16
#define WAYS 4
#define SECTORS 256
#define WORDS 4

struct line {
    unsigned sector;
    char is_valid, is_dirty;
    unsigned last_use, data[WORDS];
};

static unsigned disk[SECTORS][WORDS];
static struct line sets[SETS][WAYS];
static unsigned now, misses;

static void write_back(line)
register struct line *line;
{
    if (line->is_valid && line->is_dirty) {
        memcpy(disk[line->sector], line->data, sizeof line->data);
        line->is_dirty = 0;
    }
}

static struct line *line_of(sector)
unsigned sector;
{
    struct line *set = sets[sector % SETS];
    register struct line *line, *other;

    for (line = set; line < set + WAYS; line++)
        if (line->is_valid && line->sector == sector)
            break;
    if (line == set + WAYS) {
        line = set;
        for (other = set + 1; other < set + WAYS; other++)
            if (other->last_use < line->last_use)
                line = other;
        write_back(line);
        line->sector = sector;
        line->is_valid = 1;
        memcpy(line->data, disk[sector], sizeof line->data);
        misses++;
    }
    line->last_use = ++now;
    return line;
}

static unsigned read_word(address)
unsigned address;
{
    return line_of(address / WORDS)->data[address % WORDS];
}

static void write_word(address, value)
unsigned address, value;
{
    register struct line *line = line_of(address / WORDS);

    line->data[address % WORDS] = value;
    line->is_dirty = 1;
}

static void flush()
{
    register unsigned set, way;

    for (set = 0; set < SETS; set++)
        for (way = 0; way < WAYS; way++)
            write_back(&sets[set][way]);
}

unsigned run(seed)
unsigned seed;
{
    register unsigned i, j;
    unsigned address = 0, checksum = 0;

    for (i = 0; i < 8; i++) {
        for (j = 0; j < 400; j++) {
            seed = next(seed);
            address = (address + ((seed & 7) == 0 ? seed >> 6 : seed >> 14)) % (SECTORS * WORDS);
            if ((seed & 0x30) == 0)
                write_word(address, seed);
            else
                checksum = mix(checksum, read_word(address));
        }
        flush();
        checksum = mix(checksum, misses);
    }
    for (i = 0; i < SECTORS; i++)
        for (j = 0; j < WORDS; j++)
            checksum = mix(checksum, disk[i][j]);
    return checksum;
}
