#include "mix.h"
#include "next.h"

char *memcpy();
unsigned strlen();

struct page {
    char bytes[2400];
    unsigned length;
};

static char *words[8] = { "the ", "harbour ", "lay ", "quiet.  ", "a ", "lighthouse ", "shone, ", "again. " };
static struct page source, result;

static void append(page, text, length)
register struct page *page;
char *text;
unsigned length;
{
    memcpy(page->bytes + page->length, text, length);
    page->length += length;
}

static void start_line(page, number)
struct page *page;
unsigned number;
{
    char margin[6];
    register int i;

    memcpy(margin, "\n   : ", 6);
    for (i = 3; i >= 1; i--) {
        margin[i] = '0' + number % 10;
        number /= 10;
        if (number == 0)
            break;
    }
    append(page, margin, 6);
}

static void wrap(text, end, width, page)
register char *text;
char *end;
unsigned width;
register struct page *page;
{
    unsigned length, lines = 0, column = width;
    int starts_sentence = 1;
    char *word;

    while (text < end) {
        if (*text == ' ') {
            text++;
            continue;
        }
        for (word = text; text < end && *text != ' '; text++)
            continue;
        length = text - word;
        if (column + 1 + length > width) {
            start_line(page, ++lines);
            column = 0;
        } else {
            page->bytes[page->length++] = ' ';
            column++;
        }
        page->bytes[page->length++] = starts_sentence && *word >= 'a' && *word <= 'z' ? *word - 'a' + 'A' : *word;
        append(page, word + 1, length - 1);
        column += length;
        starts_sentence = text[-1] == '.';
    }
}

unsigned run(seed)
unsigned seed;
{
    register unsigned i, checksum = 0;
    unsigned width;

    while (source.length < 1200) {
        seed = next(seed);
        append(&source, words[seed % 8], strlen(words[seed % 8]));
    }
    for (width = 20; width < 80; width += 4) {
        result.length = 0;
        wrap(source.bytes, source.bytes + source.length, width, &result);
        for (i = 0; i < result.length; i++)
            checksum = mix(checksum, result.bytes[i]);
    }
    return checksum;
}
