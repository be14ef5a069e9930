#include "mix.h"
#include "next.h"

struct day {
    int low, high;
    unsigned char rain, wind;
};

static struct day year[365];

static unsigned wettest_week(day, count)
register struct day *day;
unsigned count;
{
    unsigned i, rain, most = 0;

    while (count > 0) {
        for (i = rain = 0; i < 7 && count > 0; i++, count--, day++)
            rain += day->rain;
        if (rain > most)
            most = rain;
    }
    return most;
}

static unsigned sharpest_change(day, count)
register struct day *day;
unsigned count;
{
    unsigned change, most = 0;

    for (; count > 1; count--, day++) {
        change = day[0].high > day[1].high ? day[0].high - day[1].high : day[1].high - day[0].high;
        if (change > most)
            most = change;
    }
    return most;
}

static unsigned longest_drought(day, count)
register struct day *day;
unsigned count;
{
    unsigned length = 0, most = 0;

    for (; count > 0; count--, day++)
        if (day->rain > 0)
            length = 0;
        else if (++length > most)
            most = length;
    return most;
}

/* Returns -1 if there was none. */
static int last_frost(days, count)
struct day *days;
register int count;
{
    while (--count >= 0 && days[count].low >= 0)
        continue;
    return count;
}

static unsigned warmer_days(day, before, count)
register struct day *day, *before;
unsigned count;
{
    unsigned warmer = 0;

    for (; count > 0; count--, day++, before++)
        if (day->low + day->high > before->low + before->high)
            warmer++;
    return warmer;
}

static unsigned wind_before_storm(day, count)
register struct day *day;
unsigned count;
{
    unsigned wind = 0;

    for (; count > 0 && day->wind < 62; count--, day++)
        wind += day->wind;
    return wind;
}

unsigned run(seed)
unsigned seed;
{
    register struct day *day;
    unsigned start, count, checksum = 0;
    int frost;

    for (day = year; day < year + 365; day++) {
        seed = next(seed);
        day->low = (int) (seed % 200) - 20;
        day->high = day->low + (int) (seed >> 9);
        day->rain = (seed & 0x300) == 0 ? seed >> 11 : 0;
        day->wind = seed >> 4 & 63;
    }
    for (start = 0; start < 180; start += 3) {
        seed = next(seed);
        day = year + start;
        count = 120 + seed % 64;
        checksum = mix(checksum, wettest_week(day, count));
        checksum = mix(checksum, sharpest_change(day, count));
        checksum = mix(checksum, longest_drought(day, count));
        frost = last_frost(day, count);
        checksum = mix(checksum, frost < 0 ? 999 : frost);
        checksum = mix(checksum, warmer_days(day, year, count));
        checksum = mix(checksum, wind_before_storm(day, count));
    }
    return checksum;
}
