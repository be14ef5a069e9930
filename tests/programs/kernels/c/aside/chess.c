#include "mix.h"
#include "next.h"

char *memset(), *strcpy();
unsigned strlen();

#define NO_FILE 8

enum { OK, BAD_PIECE, BAD_RANK, BAD_SIDE, BAD_CASTLING, BAD_SQUARE };

/* An empty square's kind is 0. */
struct piece {
    unsigned char kind, is_white;
};

struct position {
    struct piece board[8][8];
    unsigned char white_moves, castling, passing_file;
};

static char *positions[3] = {
    "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq e3",
    "r2q1rk1/pp2bppp/2n1bn2/3p4/3P4/2NB1N2/PP3PPP/R1BQK2R w KQ -",
    "8/5pk1/6p1/R7/5P2/r5PK/8/8 w - -"
};
static char letters[] = "pnbrqk";
static int values[6] = { 100, 300, 320, 500, 900, 0 };

static int read_piece(letter, piece)
register int letter;
struct piece *piece;
{
    register int i;

    piece->is_white = letter >= 'A' && letter <= 'Z';
    if (piece->is_white)
        letter += 'a' - 'A';
    for (i = 0; i < 6; i++)
        if (letters[i] == letter) {
            piece->kind = i + 1;
            return OK;
        }
    return BAD_PIECE;
}

static int read_rank(cursor, squares, end)
char **cursor;
struct piece *squares;
int end;
{
    register char *text = *cursor;
    register int file = 0;
    int c, error;

    while (file < 8) {
        if ((c = *text++) == 0)
            return BAD_RANK;
        if (c >= '1' && c <= '8')
            file += c - '0';
        else if ((error = read_piece(c, &squares[file++])) != OK)
            return error;
    }
    if (file != 8 || *text != end)
        return BAD_RANK;
    *cursor = text + 1;
    return OK;
}

static int parse(text, position)
char *text;
register struct position *position;
{
    int row, error;

    memset(position, 0, sizeof *position);
    for (row = 0; row < 8; row++)
        if ((error = read_rank(&text, position->board[row], row == 7 ? ' ' : '/')) != OK)
            return error;
    if ((text[0] != 'w' && text[0] != 'b') || text[1] != ' ')
        return BAD_SIDE;
    position->white_moves = text[0] == 'w';
    for (text += 2; *text != ' '; text++)
        switch (*text) {
        case 'K': position->castling |= 1; break;
        case 'Q': position->castling |= 2; break;
        case 'k': position->castling |= 4; break;
        case 'q': position->castling |= 8; break;
        case '-': break;
        default: return BAD_CASTLING;
        }
    text++;
    if (text[0] == '-' && text[1] == 0)
        position->passing_file = NO_FILE;
    else if (text[0] >= 'a' && text[0] <= 'h' && (text[1] == '3' || text[1] == '6') && text[2] == 0)
        position->passing_file = text[0] - 'a';
    else
        return BAD_SQUARE;
    return OK;
}

static int material(position)
struct position *position;
{
    register struct piece *piece;
    register int file;
    int row, value, lead = 0;

    for (row = 0; row < 8; row++)
        for (piece = position->board[row], file = 0; file < 8; file++, piece++)
            if (piece->kind) {
                value = values[piece->kind - 1];
                lead += piece->is_white == position->white_moves ? value : -value;
            }
    return lead;
}

unsigned run(seed)
unsigned seed;
{
    char text[64];
    struct position position;
    unsigned round, error, checksum = 0;

    for (round = 0; round < 180; round++) {
        strcpy(text, positions[round % 3]);
        seed = next(seed);
        if (seed % 128 < strlen(text))
            text[seed % 128]++;
        if ((error = parse(text, &position)) == OK)
            checksum = mix(mix(checksum, material(&position)), position.castling + 16 * position.passing_file);
        else
            checksum = mix(checksum, error);
    }
    return checksum;
}
