#include "mix.h"
#include "next.h"

char *memcpy();
#define COLUMNS 40
#define ROWS 12
#define CLAMP(value, most) ((value) < 1 ? 1 : (value) > (most) ? (most) : (value))

enum { TEXT, ESCAPE, ARGUMENTS };
struct cell { unsigned char letter, style; };

static char *output[8] = {
    "C>dir /w", "\r\n", "\033[7mREADY", "\033[0m 12 files", "\033[9;20H", "\033[K", "\033[3A*", "\tbytes free\n"
};
static struct cell screen[ROWS][COLUMNS];
static unsigned row, column, state, argument, arguments[2];
static unsigned char style;

static void blank(cell, count)
register struct cell *cell;
register unsigned count;
{
    for (; count > 0; count--, cell++) {
        cell->letter = ' ';
        cell->style = 0;
    }
}

static void line_feed()
{
    register unsigned i;

    if (row + 1 < ROWS)
        row++;
    else {
        for (i = 1; i < ROWS; i++)
            memcpy(screen[i - 1], screen[i], sizeof screen[i]);
        blank(screen[ROWS - 1], COLUMNS);
    }
}

static void print(letter)
int letter;
{
    register struct cell *cell;

    if (column >= COLUMNS) {
        column = 0;
        line_feed();
    }
    cell = &screen[row][column++];
    cell->letter = letter;
    cell->style = style;
}

static void command(letter)
int letter;
{
    switch (letter) {
    case 'A':
        row = row > arguments[0] ? row - arguments[0] : 0;
        break;
    case 'H':
        row = CLAMP(arguments[0], ROWS) - 1;
        column = CLAMP(arguments[1], COLUMNS) - 1;
        break;
    case 'K':
        blank(screen[row] + column, COLUMNS - column);
        break;
    case 'm':
        style = arguments[0];
    }
}

static void feed(byte)
register int byte;
{
    if (state == TEXT) {
        if (byte == 0x1B)
            state = ESCAPE;
        else if (byte == '\r')
            column = 0;
        else if (byte == '\n')
            line_feed();
        else if (byte == '\t')
            column = (column | 7) + 1 < COLUMNS ? (column | 7) + 1 : COLUMNS;
        else
            print(byte);
    } else if (state == ESCAPE) {
        state = byte == '[' ? ARGUMENTS : TEXT;
        argument = arguments[0] = arguments[1] = 0;
    } else if (byte >= '0' && byte <= '9')
        arguments[argument] = arguments[argument] * 10 + (byte - '0');
    else if (byte == ';')
        argument = 1;
    else {
        command(byte);
        state = TEXT;
    }
}

unsigned run(seed)
unsigned seed;
{
    register char *text;
    register struct cell *cell;
    unsigned round, i, checksum = 0;

    blank(screen[0], ROWS * COLUMNS);
    for (round = 0; round < 8; round++) {
        for (i = 0; i < 250; i++) {
            seed = next(seed);
            for (text = output[seed % 8]; *text != 0; text++)
                feed(*text);
        }
        for (i = 0, cell = screen[0]; i < ROWS * COLUMNS; i++, cell++)
            checksum = mix(checksum, cell->letter + cell->style);
    }
    return checksum;
}
