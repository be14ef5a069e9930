#include "mix.h"
#include "next.h"

char *memcpy();
int memcmp();

#define LENGTH 17

enum { OK, MISSING, NOT_NUMBER, OUT_OF_RANGE, NO_SUCH_MONTH };

struct stamp {
    unsigned year, month, day, hour, minute;
};

struct fields {
    char *rest, *start;
    unsigned length;
};

static char *stamps[4] = { "14 Mar 1986 09:26", "29 Feb 2024 23:05", "01 Dec 1999 12:00", "30 Sep 2001 17:45" };

static struct month {
    char *name;
    unsigned char days;
} months[12] = {
    { "Jan", 31 }, { "Feb", 28 }, { "Mar", 31 }, { "Apr", 30 }, { "May", 31 }, { "Jun", 30 },
    { "Jul", 31 }, { "Aug", 31 }, { "Sep", 30 }, { "Oct", 31 }, { "Nov", 30 }, { "Dec", 31 }
};

static unsigned days_in(month, year)
unsigned month, year;
{
    return months[month].days + (month == 1 && year % 4 == 0);
}

/* Returns 0 if there are no more. */
static int next_field(fields)
register struct fields *fields;
{
    register char *end = fields->rest;

    if (end == 0)
        return 0;
    fields->start = end;
    while (*end && *end != ' ' && *end != ':')
        end++;
    fields->length = end - fields->start;
    fields->rest = *end ? end + 1 : (char *) 0;
    return 1;
}

static int number(fields, least, most, result)
struct fields *fields;
unsigned least, most, *result;
{
    register unsigned i, value = 0;
    int c;

    if (!next_field(fields))
        return MISSING;
    if (fields->length == 0 || fields->length > 4)
        return NOT_NUMBER;
    for (i = 0; i < fields->length; i++) {
        if ((c = fields->start[i]) < '0' || c > '9')
            return NOT_NUMBER;
        value = value * 10 + (c - '0');
    }
    *result = value;
    return value >= least && value <= most ? OK : OUT_OF_RANGE;
}

static int parse(text, stamp)
char *text;
register struct stamp *stamp;
{
    struct fields fields;
    register unsigned month;
    int error;

    fields.rest = text;
    if ((error = number(&fields, 1, 31, &stamp->day)) != OK)
        return error;
    if (!next_field(&fields))
        return MISSING;
    for (month = 0; month < 12; month++)
        if (fields.length == 3 && memcmp(months[month].name, fields.start, 3) == 0)
            break;
    if (month == 12)
        return NO_SUCH_MONTH;
    stamp->month = month;
    if ((error = number(&fields, 1980, 2099, &stamp->year)) != OK)
        return error;
    if (stamp->day > days_in(month, stamp->year))
        return OUT_OF_RANGE;
    if ((error = number(&fields, 0, 23, &stamp->hour)) != OK)
        return error;
    return number(&fields, 0, 59, &stamp->minute);
}

static unsigned long minutes_of(stamp)
register struct stamp *stamp;
{
    register unsigned month;
    unsigned years = stamp->year - 1980, days = years * 365 + (years + 3) / 4 + stamp->day - 1;

    for (month = 0; month < stamp->month; month++)
        days += days_in(month, stamp->year);
    return (unsigned long) days * 1440 + (stamp->hour * 60 + stamp->minute);
}

unsigned run(seed)
unsigned seed;
{
    char text[LENGTH + 1];
    struct stamp stamp;
    unsigned long minutes;
    unsigned round, error, checksum = 0;

    for (round = 0; round < 700; round++) {
        memcpy(text, stamps[round % 4], sizeof text);
        seed = next(seed);
        if (seed % 32 < LENGTH)
            text[seed % 32] = '0' + (seed >> 13);
        if ((error = parse(text, &stamp)) == OK) {
            minutes = minutes_of(&stamp);
            checksum = mix(mix(checksum, (unsigned) (minutes >> 16)), (unsigned) minutes);
        } else
            checksum = mix(checksum, error);
    }
    return checksum;
}
