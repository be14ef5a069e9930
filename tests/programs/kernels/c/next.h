static unsigned next(state)
unsigned state;
{
    state ^= state << 7;
    state ^= state >> 9;
    return state ^ state << 8;
}
