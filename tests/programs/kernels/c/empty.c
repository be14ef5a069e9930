unsigned run(seed)
unsigned seed;
{
    return seed;
}
