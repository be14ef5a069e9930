enum { HALT, PUSH, LOAD, STORE, ADD, SUB, AND, HALVE, DUP, JUMP, JUMP_IF_ZERO };

static unsigned char collatz[42] = {
    LOAD, 0, PUSH, 1, SUB, JUMP_IF_ZERO, 39,
    LOAD, 1, PUSH, 1, ADD, STORE, 1,
    LOAD, 0, DUP, PUSH, 1, AND, JUMP_IF_ZERO, 34,
    DUP, DUP, ADD, ADD, PUSH, 1, ADD, STORE, 0, JUMP, 0, HALT,
    HALVE, STORE, 0, JUMP, 0,
    LOAD, 1, HALT
};

static unsigned interpret(code, input)
unsigned char *code;
unsigned input;
{
    register unsigned depth = 0, at = 0;
    unsigned stack[16], variables[4];

    variables[0] = input;
    variables[1] = variables[2] = variables[3] = 0;
    for (;;)
        switch (code[at++]) {
        case PUSH:
            stack[depth++] = code[at++];
            break;
        case LOAD:
            stack[depth++] = variables[code[at++]];
            break;
        case STORE:
            variables[code[at++]] = stack[--depth];
            break;
        case ADD:
            depth--;
            stack[depth - 1] += stack[depth];
            break;
        case SUB:
            depth--;
            stack[depth - 1] -= stack[depth];
            break;
        case AND:
            depth--;
            stack[depth - 1] &= stack[depth];
            break;
        case HALVE:
            stack[depth - 1] >>= 1;
            break;
        case DUP:
            stack[depth] = stack[depth - 1];
            depth++;
            break;
        case JUMP:
            at = code[at];
            break;
        case JUMP_IF_ZERO:
            at = stack[--depth] == 0 ? code[at] : at + 1;
            break;
        default:
            return stack[depth - 1];
        }
}

unsigned run(seed)
unsigned seed;
{
    unsigned input, total = 0;

    for (input = 1; input < seed % 16 + 120; input++)
        total += interpret(collatz, input);
    return total;
}
