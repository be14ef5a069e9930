static unsigned char lines[8][3] = {
    {0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}
};

/* Whether plain char has a sign differs between the compilers, so sides are compared as char. */
static char board[9];
static unsigned nodes;

static int has_won(side)
char side;
{
    register unsigned char *line;

    for (line = lines[0]; line != lines[0] + 24; line += 3)
        if (board[line[0]] == side && board[line[1]] == side && board[line[2]] == side)
            return 1;
    return 0;
}

static int negamax(side, empty, alpha, beta)
int side, empty, beta;
register int alpha;
{
    register unsigned square;
    int score;

    nodes++;
    if (has_won(-side))
        return -1 - empty;
    if (empty == 0)
        return 0;
    for (square = 0; square < 9; square++)
        if (board[square] == 0) {
            board[square] = side;
            score = -negamax(-side, empty - 1, -beta, -alpha);
            board[square] = 0;
            if (score > alpha) {
                alpha = score;
                if (alpha >= beta)
                    break;
            }
        }
    return alpha;
}

unsigned run(seed)
unsigned seed;
{
    unsigned square;
    int total = 0;

    for (square = 0; square < seed % 8 + 1; square++) {
        board[square] = 1;
        total += negamax(-1, 8, -100, 100);
        board[square] = 0;
    }
    return nodes + total;
}
