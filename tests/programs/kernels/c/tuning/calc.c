#include "mix.h"
#include "next.h"

char *strcpy();
unsigned strlen();

enum { OK, UNCLOSED, DIVISION_BY_ZERO, UNEXPECTED };

struct parser {
    char *text;
    unsigned at;
};

static char *formulas[4] = {
    "12 + 34 * (56 - 7) / 8", "((1+2)*(3+4) - 5) % 67 + 890", "-4 * -(25 + 1986 / 3)", "7*6*5 / (4 - 3) + 21*10"
};

static int sum();

static int peek(parser)
register struct parser *parser;
{
    while (parser->text[parser->at] == ' ')
        parser->at++;
    return parser->text[parser->at];
}

static int factor(parser, value)
register struct parser *parser;
unsigned *value;
{
    int error, c = peek(parser);

    if (c == '-') {
        parser->at++;
        if ((error = factor(parser, value)) != OK)
            return error;
        *value = -*value;
    } else if (c == '(') {
        parser->at++;
        if ((error = sum(parser, value)) != OK)
            return error;
        if (peek(parser) != ')')
            return UNCLOSED;
        parser->at++;
    } else if (c >= '0' && c <= '9') {
        for (*value = 0; (c = parser->text[parser->at]) >= '0' && c <= '9'; parser->at++)
            *value = *value * 10 + (c - '0');
    } else
        return UNEXPECTED;
    return OK;
}

static int product(parser, value)
register struct parser *parser;
unsigned *value;
{
    int operator, error;
    unsigned right;

    if ((error = factor(parser, value)) != OK)
        return error;
    while ((operator = peek(parser)) == '*' || operator == '/' || operator == '%') {
        parser->at++;
        if ((error = factor(parser, &right)) != OK)
            return error;
        if (operator == '*')
            *value *= right;
        else if (right == 0)
            return DIVISION_BY_ZERO;
        else
            *value = operator == '/' ? *value / right : *value % right;
    }
    return OK;
}

static int sum(parser, value)
register struct parser *parser;
unsigned *value;
{
    int operator, error;
    unsigned right;

    if ((error = product(parser, value)) != OK)
        return error;
    while ((operator = peek(parser)) == '+' || operator == '-') {
        parser->at++;
        if ((error = product(parser, &right)) != OK)
            return error;
        *value = operator == '+' ? *value + right : *value - right;
    }
    return OK;
}

unsigned run(seed)
unsigned seed;
{
    char line[40];
    struct parser parser;
    unsigned round, value, checksum = 0;
    int error;

    for (round = 0; round < 400; round++) {
        strcpy(line, formulas[round % 4]);
        seed = next(seed);
        line[seed % strlen(line)] = '0' + (seed >> 13);
        parser.text = line;
        parser.at = 0;
        error = sum(&parser, &value);
        if (error == OK && peek(&parser) != 0)
            error = UNEXPECTED;
        if (error != OK)
            value = error == UNEXPECTED ? 100 + parser.at : (unsigned) error;
        checksum = mix(checksum, value);
    }
    return checksum;
}
