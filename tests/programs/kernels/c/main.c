/* The C files are in the old style, which is all that Microsoft C 4.0 and bcc read. */

unsigned run();
int write();

int main()
{
    unsigned checksum = run(1986);
    write(1, (char *) &checksum, 2);
    return 0;
}
