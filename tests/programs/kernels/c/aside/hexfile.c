#include "mix.h"
#include "next.h"

char *memcpy(), *strcpy();
unsigned strlen();

#define MEMORY 128
#define MOST_DATA 16

#define DATA 0
#define END 1
#define START 3

enum { OK, NO_COLON, NOT_HEX, BAD_LENGTH, BAD_CHECKSUM, BAD_KIND, BAD_ADDRESS };

struct record {
    unsigned kind, address, length;
    unsigned char bytes[MOST_DATA];
};

struct reader {
    char *digits;
    unsigned char sum;
};

static char *lines[5] = {
    ":10000000B409BA2001CD21B8004CCD219090909038",
    ":0D00200048656C6C6F2C20776F726C642447",
    ":0600780055AA10277F3C91",
    ":0400000300000100F8",
    ":00000001FF"
};
static unsigned char memory[MEMORY];

/* This and read_byte return a value, or an error negated. */
static int read_digit(reader)
struct reader *reader;
{
    register int c = *reader->digits++;

    if (c >= '0' && c <= '9')
        return c - '0';
    if (c >= 'A' && c <= 'F')
        return c - 'A' + 10;
    return c ? -NOT_HEX : -BAD_LENGTH;
}

static int read_byte(reader)
register struct reader *reader;
{
    int high, low, byte;

    if ((high = read_digit(reader)) < 0)
        return high;
    if ((low = read_digit(reader)) < 0)
        return low;
    byte = high << 4 | low;
    reader->sum += byte;
    return byte;
}

static int parse(line, record)
char *line;
register struct record *record;
{
    struct reader reader;
    register int i;
    int length, high, low, kind, byte;

    if (*line != ':')
        return NO_COLON;
    reader.digits = line + 1;
    reader.sum = 0;
    if ((length = read_byte(&reader)) < 0)
        return -length;
    if (length > MOST_DATA)
        return BAD_LENGTH;
    if ((high = read_byte(&reader)) < 0)
        return -high;
    if ((low = read_byte(&reader)) < 0)
        return -low;
    if ((kind = read_byte(&reader)) < 0)
        return -kind;
    for (i = 0; i < length; i++) {
        if ((byte = read_byte(&reader)) < 0)
            return -byte;
        record->bytes[i] = byte;
    }
    if ((byte = read_byte(&reader)) < 0)
        return -byte;
    if (reader.sum != 0)
        return BAD_CHECKSUM;
    record->kind = kind;
    record->address = (unsigned) high << 8 | low;
    record->length = length;
    return kind == DATA || (kind == END && length == 0) || (kind == START && length == 4) ? OK : BAD_KIND;
}

static unsigned word_at(bytes)
unsigned char *bytes;
{
    return (unsigned) bytes[0] << 8 | bytes[1];
}

static int load(line, base, result)
char *line;
unsigned base, *result;
{
    struct record record;
    int error;

    if ((error = parse(line, &record)) != OK)
        return error;
    switch (record.kind) {
    case DATA:
        if (base + record.address + record.length > MEMORY)
            return BAD_ADDRESS;
        memcpy(memory + base + record.address, record.bytes, record.length);
        *result = record.length;
        break;
    case START:
        *result = word_at(record.bytes) * 16 + word_at(record.bytes + 2);
        break;
    default:
        *result = 0;
    }
    return OK;
}

unsigned run(seed)
unsigned seed;
{
    char line[48];
    register unsigned i;
    unsigned round, value, error, checksum = 0;

    for (round = 0; round < 120; round++)
        for (i = 0; i < 5; i++) {
            strcpy(line, lines[i]);
            seed = next(seed);
            if (seed % 128 < strlen(line))
                line[seed % 128] ^= 1 << (seed >> 14);
            error = load(line, round % 8, &value);
            checksum = mix(checksum, error == OK ? value : 1000 + error);
        }
    for (i = 0; i < MEMORY; i++)
        checksum = mix(checksum, memory[i]);
    return checksum;
}
