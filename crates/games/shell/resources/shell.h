/* The ids that the shell uses. A game's script defines a resource for each
   one that shell.rc does not, and numbers its own ids from 200. */

#define IDI_GAME            1
#define IDR_MENU            2
#define IDR_KEYS            3
#define IDD_HELP            4
#define IDD_ABOUT           5

#define IDM_UNDO            100
#define IDM_REDO            101
#define IDM_EXIT            102
#define IDM_COMPUTER        103
#define IDM_TWO_PLAYERS     104
#define IDM_ALTERNATE       105
#define IDM_ALWAYS_FIRST    106
#define IDM_ALWAYS_SECOND   107
#define IDM_HELP            108
#define IDM_ABOUT           109

#define IDS_TITLE           16
#define IDS_USAGE           17
#define IDS_ABOUT           18
#define IDS_WHITE           19
#define IDS_BLACK           20
#define IDS_YOU             21
#define IDS_COMPUTER        22
#define IDS_YOUR_MOVE       23
#define IDS_THINKING        24
#define IDS_WHITE_TO_MOVE   25
#define IDS_BLACK_TO_MOVE   26
#define IDS_YOU_WIN         27
#define IDS_YOU_LOSE        28
#define IDS_WHITE_WINS      29
#define IDS_BLACK_WINS      30
#define IDS_DRAW            31
#define IDS_TOO_FEW_PIECES  32
#define IDS_NO_MOVE         33
#define IDS_REPETITION      34
#define IDS_NO_CAPTURE      35
#define IDS_HOW_TO_MOVE     36
#define IDS_LAST_MOVE       37
