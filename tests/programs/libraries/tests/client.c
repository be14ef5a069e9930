/* Calls the library TALLY as a program of 1986 would, with moveable code and data. */
#include <windows.h>

extern DWORD FAR PASCAL Add(WORD);
extern WORD FAR PASCAL Describe(LPSTR, WORD);
extern DWORD FAR PASCAL Work(WORD, DWORD);
/* Windows' own calls to write and to close a file, which its header leaves out. */
extern int FAR PASCAL Put(int, LPSTR, int);
extern int FAR PASCAL Shut(int);

int PASCAL WinMain(instance, previous, line, show)
HANDLE instance, previous;
LPSTR line;
int show;
{
    char text[40];
    OFSTRUCT opened;
    int file, length;

    if (Add(3) != 100003L || Add(4) != 100007L || Work(0, 700000L) != 100000L)
        return 1;
    length = Describe((LPSTR)text, sizeof text);
    file = OpenFile((LPSTR)"C.TXT", (LPOFSTRUCT)&opened, OF_CREATE | OF_WRITE);
    Put(file, (LPSTR)text, length);
    Shut(file);
    return 0;
}
