#include "mix.h"
#include "next.h"

int memcmp();

#define IS_LETTER(c) ((c) >= 'a' && (c) <= 'z')
#define IS_DIGIT(c) ((c) >= '0' && (c) <= '9')

enum { END, KEYWORD, NAME, NUMBER, TEXT, SYMBOL, PAIR, UNCLOSED };

struct token {
    char *start;
    unsigned value;
};

static char *lines[4] = {
    "while count <= 100 do total := total + count_2 * 7 end",
    "if name <> 'it''s late' then print(name, 42) end { a remark }",
    "  { nothing here }  limit := (width - 1) / 8; done := x >= limit",
    "if a<b then message := 'less' else message := 'never closed"
};

static struct { char *word; unsigned length; } keywords[6] = {
    {"if", 2}, {"then", 4}, {"else", 4}, {"while", 5}, {"do", 2}, {"end", 3}
};

static char *at;

static int text(token)
register struct token *token;
{
    for (token->value = 0; *at != 0; token->value++)
        if (*at++ == '\'') {
            if (*at != '\'')
                return TEXT;
            at++;
        }
    return UNCLOSED;
}

static int next_token(token)
register struct token *token;
{
    register unsigned i;
    int first;

    while (*at != 0) {
        token->start = at;
        first = *at++;
        if (first == ' ')
            continue;
        if (first == '{') {
            while (*at != 0 && *at++ != '}')
                continue;
        } else if (first == '\'')
            return text(token);
        else if (IS_LETTER(first)) {
            while (IS_LETTER(*at) || IS_DIGIT(*at) || *at == '_')
                at++;
            token->value = at - token->start;
            for (i = 0; i < 6; i++)
                if (keywords[i].length == token->value && memcmp(keywords[i].word, token->start, token->value) == 0) {
                    token->value = i;
                    return KEYWORD;
                }
            return NAME;
        } else if (IS_DIGIT(first)) {
            for (token->value = first - '0'; IS_DIGIT(*at); at++)
                token->value = token->value * 10 + (*at - '0');
            return NUMBER;
        } else if ((first == ':' || first == '<' || first == '>') && (*at == '=' || *at == '>')) {
            at++;
            return PAIR;
        } else
            return SYMBOL;
    }
    return END;
}

unsigned run(seed)
unsigned seed;
{
    struct token token;
    unsigned round, value, checksum = 0;
    int kind;

    for (round = 0; round < 250; round++) {
        seed = next(seed);
        at = lines[seed % 4] + (seed >> 13);
        while ((kind = next_token(&token)) != END) {
            switch (kind) {
            case KEYWORD: value = 1000 + token.value; break;
            case NAME: value = token.value + token.start[0]; break;
            case NUMBER: value = token.value; break;
            case TEXT: value = 2000 + token.value; break;
            case SYMBOL: value = token.start[0]; break;
            case PAIR: value = token.start[0] * 2 + token.start[1]; break;
            default: value = 3000;
            }
            checksum = mix(checksum, value);
        }
    }
    return checksum;
}
