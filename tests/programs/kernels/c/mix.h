static unsigned mix(checksum, value)
unsigned checksum, value;
{
    return checksum * 31 + value;
}
