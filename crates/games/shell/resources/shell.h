/* The ids that the shell uses. A game's script defines a resource for each
   one that shell.rc does not, and numbers its own ids from 200. */

#define IDI_GAME            1
#define IDR_MENU            2
#define IDR_KEYS            3
#define IDD_HELP            4
#define IDD_ABOUT           5
#define IDD_SAVE            6
#define IDD_LOAD            7
#define IDD_SETTINGS        8
#define IDD_STATISTICS      9
#define IDD_LONG_NOTICE     10
#define IDD_LONG_QUESTION   11

#define IDC_NAME            10
#define IDC_LIST            11
#define IDC_DELETE          12
#define IDC_RESET           13
#define IDC_COUNTS          14
#define IDC_PERCENTAGES     26
#define IDC_TEXT            30
#define IDC_YES             31
#define IDC_HELPED          32

#define IDM_UNDO            100
#define IDM_REDO            101
#define IDM_HINT            102
#define IDM_EXIT            103
#define IDM_SAVE            104
#define IDM_LOAD            105
#define IDM_SETTINGS        106
#define IDM_STATISTICS      107
#define IDM_HELP            108
#define IDM_ABOUT           109

/* These are the ids of the controls in IDD_SETTINGS too. Each ten is one group. */
#define IDM_COMPUTER        110
#define IDM_TWO_PLAYERS     111
#define IDM_ALTERNATE       120
#define IDM_ALWAYS_FIRST    121
#define IDM_ALWAYS_SECOND   122
#define IDM_EASY            130
#define IDM_CLASSIC         131
#define IDM_HARD            132
#define IDM_PERFECT         133
#define IDM_SKIN_1          140
#define IDM_SKIN_2          141
#define IDM_SKIN_3          142
#define IDM_SKIN_4          143
#define IDM_SKIN_5          144
#define IDM_SKIN_6          145
#define IDM_SLIDE           150
#define IDM_SOUND           151
#define IDM_VERDICT         152

#define IDM_PUZZLE_SHORT    160
#define IDM_PUZZLE_MEDIUM   161
#define IDM_PUZZLE_LONG     162
#define IDM_NEXT_SKIN       163
#define IDM_PREVIOUS_SKIN   164

#define IDM_COM1            171
#define IDM_COM2            172
#define IDM_HANG_UP         173
#define IDM_ASK_UNDO        174
#define IDM_ASK_DRAW        175
#define IDM_ASK_REMATCH     176
#define IDM_RESIGN          177
#define IDM_WITHDRAW        178

#define IDS_ASK_ABANDON     64
#define IDS_ASK_REPLACE     65
#define IDS_ASK_DELETE      66
#define IDS_END_OF_NAME     67
#define IDS_ASK_RESET       68
#define IDS_ASK_CLOSE       69
#define IDS_NEEDS_NAME      70
#define IDS_CANNOT_SAVE     71
#define IDS_CANNOT_LOAD     72
#define IDS_CANNOT_DELETE   73
#define IDS_CANNOT_LIST     74
#define IDS_CANNOT_RESUME   75
#define IDS_CANNOT_READ     76
#define IDS_CANNOT_WRITE    77
#define IDS_CANNOT_KEEP     78
#define IDS_CANNOT_USE      79
#define IDS_CANNOT_OPEN     80
#define IDS_WITHOUT_TABLE   81
#define IDS_UNFINISHED      82
#define IDS_ROW_FOREIGN     83
#define IDS_ROW_DAMAGED     84
#define IDS_ROW_NEWER       85
#define IDS_ROW_UNREADABLE  62
#define IDS_NOT_SAVING      63
#define IDS_PORT_FAULTS     86
#define IDS_ASK_RESIGN      90
#define IDS_ANYWAY          91
#define IDS_BOX_IS_OPEN     92
#define IDS_RESET_IN_FIRST  93
#define IDS_FAULTS          96

#define IDS_LINES           112
#define IDS_AWAITED         115
#define IDS_FAR_PLAYER      116
#define IDS_ASK_ACCEPT      117
#define IDS_NEWS            118
#define IDS_OFFERS          128
#define IDS_LAPSED          132
#define IDS_ADJOURNED       133

#define IDS_TITLE           16
#define IDS_USAGE           17
#define IDS_ABOUT           18
/* What stands for White is followed by the same for Black. */
#define IDS_WHITE           19
#define IDS_YOU             21
#define IDS_YOUR_MOVE       23
#define IDS_THINKING        24
#define IDS_WHITE_TO_MOVE   25
#define IDS_YOU_WIN         27
#define IDS_YOU_LOSE        28
#define IDS_WHITE_WINS      29
#define IDS_DRAW            31
#define IDS_WHITE_PASSED    32
#define IDS_HOW_TO_MOVE     36
#define IDS_LAST_MOVE       37
/* One for each level, from the weakest. */
#define IDS_LEVELS          38
#define IDS_HINT_IS         42
#define IDS_WHITE_WINS_IN   43
#define IDS_WHITE_IN        45
#define IDS_EVEN            47
#define IDS_WIN_IN          48
#define IDS_MISSED          49
#define IDS_SOLVED          50

/* In the order of boardgame::Reason. A game words those that it has. */
#define IDS_REASONS         52
#define IDS_TOO_FEW_PIECES  52
#define IDS_NO_MOVE         53
#define IDS_REPETITION      54
#define IDS_NO_CAPTURE      55
#define IDS_COUNTED         56
#define IDS_LINE            57
#define IDS_FULL_BOARD      58
#define IDS_RESIGNED        59
#define IDS_AGREED          60

/* The first of the strings behind Phrase::Own. */
#define IDS_OWN             200
