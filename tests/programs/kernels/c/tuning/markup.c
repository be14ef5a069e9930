#include "mix.h"
#include "next.h"

enum { LINE_START, TEXT, ESCAPED, CODE };

static char notes[] = "# Read me\nCopy the *whole* disk & type `WIN *.EXE`.\n\n- Use a mouse, or *the keys*.\n\
- Files < 64K open at once.\n\n# Limits\nA name such as `A<B` is refused, and so is a \\* in it.\nSee the *manual*.\n";

static char page[600];
static unsigned length;

static void push(c)
int c;
{
    page[length++] = c;
}

static void write_text(text)
register char *text;
{
    while (*text)
        push(*text++);
}

static void escape(c)
int c;
{
    if (c == '<')
        write_text("&lt;");
    else if (c == '&')
        write_text("&amp;");
    else
        push(c);
}

static void tag(name, opens)
char *name;
int opens;
{
    write_text(opens ? "<" : "</");
    write_text(name);
    push('>');
}

static void convert(source)
register char *source;
{
    register int c;
    int state = LINE_START, is_stressed = 0;
    char *block = "p";

    while ((c = *source++) != 0) {
        if (state == LINE_START) {
            if (c == '\n')
                continue;
            block = c == '#' ? "h1" : c == '-' ? "li" : "p";
            tag(block, 1);
            state = TEXT;
            if (c == '#' || c == '-')
                continue;
        }
        if (state == TEXT)
            switch (c) {
            case '\n':
                tag(block, 0);
                state = LINE_START;
                break;
            case '*':
                is_stressed = !is_stressed;
                tag("em", is_stressed);
                break;
            case '\\':
                state = ESCAPED;
                break;
            case '`':
                tag("code", 1);
                state = CODE;
                break;
            default:
                escape(c);
            }
        else if (state == CODE && c == '`') {
            tag("code", 0);
            state = TEXT;
        } else {
            escape(c);
            if (state == ESCAPED)
                state = TEXT;
        }
    }
}

unsigned run(seed)
unsigned seed;
{
    register unsigned i;
    unsigned round, at, checksum = 0;
    char c;

    for (round = 0; round < 36; round++) {
        seed = next(seed);
        at = seed % (sizeof notes - 2);
        c = notes[at];
        notes[at] = notes[at + 1];
        notes[at + 1] = c;
        length = 0;
        convert(notes);
        for (i = 0; i < length; i++)
            checksum = mix(checksum, page[i]);
    }
    return checksum;
}
