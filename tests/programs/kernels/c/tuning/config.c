#include "mix.h"
#include "next.h"

int memcmp();

enum { OK, NO_EQUALS, UNKNOWN_KEY, BAD_VALUE, TOO_LARGE };

struct settings { unsigned width, height, speed, sound; };
struct span { char *start, *end; };

#define IS(span, word) \
    ((span).end - (span).start == sizeof word - 1 && memcmp((span).start, word, sizeof word - 1) == 0)
#define IS_SPACE(c) ((c) == ' ' || (c) == '\t' || (c) == '\n' || (c) == '\f' || (c) == '\r')

static char *files[6] = {
    "; The screen\nwidth = 640\nheight = 350\n\nsound = on\nspeed=9600\n",
    "  speed =  1200 \n sound=off\n; Not the default\nheight = 200",
    "width = 720\nheight = 348\ncolours = 2\n",
    "sound = on\nwidth = 320\nspeed = 115200\n",
    "height = 400\n\n\nwidth = 80\nsound\n",
    "speed = 300\nwidth = 132\nheight = 43\nsound = loud\n"
};

static void trim(span, start, end)
struct span *span;
register char *start, *end;
{
    while (start != end && IS_SPACE(*start))
        start++;
    while (start != end && IS_SPACE(end[-1]))
        end--;
    span->start = start;
    span->end = end;
}

static int number(text, result)
struct span *text;
unsigned *result;
{
    register char *at;
    unsigned digit, value = 0;

    if (text->start == text->end)
        return BAD_VALUE;
    for (at = text->start; at != text->end; at++) {
        if ((digit = *at - '0') > 9)
            return BAD_VALUE;
        if (value > 6553 || (value == 6553 && digit > 5))
            return TOO_LARGE;
        value = value * 10 + digit;
    }
    *result = value;
    return OK;
}

static int assign(settings, line)
struct settings *settings;
struct span *line;
{
    register char *equals;
    struct span key, value;

    for (equals = line->start; equals != line->end && *equals != '='; equals++)
        continue;
    if (equals == line->end)
        return NO_EQUALS;
    trim(&value, equals + 1, line->end);
    trim(&key, line->start, equals);
    if (IS(key, "width"))
        return number(&value, &settings->width);
    if (IS(key, "height"))
        return number(&value, &settings->height);
    if (IS(key, "speed"))
        return number(&value, &settings->speed);
    if (!IS(key, "sound"))
        return UNKNOWN_KEY;
    settings->sound = IS(value, "on");
    return settings->sound || IS(value, "off") ? OK : BAD_VALUE;
}

static int parse(text, settings, line)
char *text;
struct settings *settings;
unsigned *line;
{
    register char *end;
    struct span content;
    int fault;

    settings->width = settings->height = settings->speed = settings->sound = 0;
    for (*line = 1;; ++*line) {
        for (end = text; *end != 0 && *end != '\n'; end++)
            continue;
        trim(&content, text, end);
        if (content.start != content.end && *content.start != ';' && (fault = assign(settings, &content)) != OK)
            return fault;
        if (*end == 0)
            return OK;
        text = end + 1;
    }
}

unsigned run(seed)
unsigned seed;
{
    struct settings settings;
    unsigned round, line, checksum = 0;
    int fault;

    for (round = 0; round < 250; round++) {
        seed = next(seed);
        if ((fault = parse(files[seed % 6], &settings, &line)) == OK)
            checksum = mix(checksum, settings.width + settings.height + settings.speed + settings.sound);
        else
            checksum = mix(checksum, line * 8 + fault);
    }
    return checksum;
}
