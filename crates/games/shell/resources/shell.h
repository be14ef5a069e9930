/* The ids that the shell uses. Its build script turns them into typed constants.
   A game's script brings the icon and the dialogs Help and About, and numbers its own ids from 200. */

#include "generated/commands.h"
#include "compat.h"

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
#define IDD_IMPORT          20
#define IDD_EXPORT          21
#define IDD_SKINS           24
#define IDD_LANGUAGE        26

#define IDC_NAME            10
#define IDC_LIST            11
#define IDC_DELETE          12
#define IDC_RESET           13
#define IDC_TEXT            30
#define IDC_YES             31
#define IDC_FOLDER          60
#define IDC_FORMAT_1        61
#define IDC_FORMAT_2        62
#define IDC_SECOND_NAME     40

/* The figures in IDD_STATISTICS. A setting in IDD_SETTINGS has the id of its command. */
#define IDC_EASY_WON        14
#define IDC_EASY_HELPED     32
#define IDC_EASY_DRAWN      15
#define IDC_EASY_LOST       16
#define IDC_EASY_PERCENT    26
#define IDC_CLASSIC_WON     17
#define IDC_CLASSIC_HELPED  33
#define IDC_CLASSIC_DRAWN   18
#define IDC_CLASSIC_LOST    19
#define IDC_CLASSIC_PERCENT 27
#define IDC_HARD_WON        20
#define IDC_HARD_HELPED     34
#define IDC_HARD_DRAWN      21
#define IDC_HARD_LOST       22
#define IDC_HARD_PERCENT    28
#define IDC_TOP_WON         23
#define IDC_TOP_HELPED      35
#define IDC_TOP_DRAWN       24
#define IDC_TOP_LOST        25
#define IDC_TOP_PERCENT     29
