/* The ids of the first release, for a game that has a string table of its own in place of a catalogue.
   They are all the strings that such a game had to word. The other IDS_ names were the shell's own. */

#define IDS_WHITE_PASSED    196     /* Black's follows. */
#define IDS_TITLE           198
#define IDS_HOW_TO_MOVE     199
/* The first of the strings behind Phrase::Own. */
#define IDS_OWN             200

/* A game words the endings that it has. picture/src/compat.rs has the same numbers. */
#define IDS_REASONS         176
#define IDS_TOO_FEW_PIECES  176
#define IDS_NO_MOVE         177
#define IDS_REPETITION      178
#define IDS_NO_CAPTURE      179
#define IDS_COUNTED         180
#define IDS_LINE            181
#define IDS_FULL_BOARD      182

#define IDC_COUNTS          IDC_EASY_WON
#define IDC_PERCENTAGES     IDC_EASY_PERCENT
