/* The constants of Windows 1.03 that mean something in a resource script. Every script starts with them. */

#define RC_INVOKED 1
#define FALSE 0
#define TRUE 1
#define NULL 0
#define WM_USER 0x400

/* Window styles */
#define WS_TILED 0
#define WS_TABSTOP 0x10000
#define WS_GROUP 0x20000
#define WS_SIZEBOX 0x40000
#define WS_SYSMENU 0x80000
#define WS_HSCROLL 0x100000
#define WS_VSCROLL 0x200000
#define WS_DLGFRAME 0x400000
#define WS_BORDER 0x800000
#define WS_CAPTION 0xC00000
#define WS_CLIPCHILDREN 0x2000000
#define WS_CLIPSIBLINGS 0x4000000
#define WS_DISABLED 0x8000000
#define WS_VISIBLE 0x10000000
#define WS_ICONIC 0x20000000
#define WS_MINIMIZE 0x20000000
#define WS_CHILD 0x40000000
#define WS_POPUP 0x80000000
#define WS_CHILDWINDOW 0x40000000
#define WS_POPUPWINDOW 0x80880000
#define WS_TILEDWINDOW 0xCC0000

/* Dialog styles */
#define DS_ABSALIGN 1
#define DS_SYSMODAL 2

/* Button styles */
#define BS_PUSHBUTTON 0
#define BS_DEFPUSHBUTTON 1
#define BS_CHECKBOX 2
#define BS_AUTOCHECKBOX 3
#define BS_RADIOBUTTON 4
#define BS_3STATE 5
#define BS_AUTO3STATE 6
#define BS_GROUPBOX 7
#define BS_USERBUTTON 8

/* Edit control styles */
#define ES_LEFT 0
#define ES_CENTER 1
#define ES_RIGHT 2
#define ES_MULTILINE 4
#define ES_AUTOVSCROLL 0x40
#define ES_AUTOHSCROLL 0x80
#define ES_NOHIDESEL 0x100

/* Static control styles */
#define SS_LEFT 0
#define SS_CENTER 1
#define SS_RIGHT 2
#define SS_ICON 3
#define SS_BLACKRECT 4
#define SS_GRAYRECT 5
#define SS_WHITERECT 6
#define SS_BLACKFRAME 7
#define SS_GRAYFRAME 8
#define SS_WHITEFRAME 9
#define SS_USERITEM 10

/* List box styles */
#define LBS_NOTIFY 1
#define LBS_SORT 2
#define LBS_NOREDRAW 4
#define LBS_MULTIPLESEL 8
#define LBS_STANDARD 0xA00003

/* Scroll bar styles */
#define SBS_HORZ 0
#define SBS_VERT 1
#define SBS_TOPALIGN 2
#define SBS_LEFTALIGN 2
#define SBS_SIZEBOXTOPLEFTALIGN 2
#define SBS_BOTTOMALIGN 4
#define SBS_RIGHTALIGN 4
#define SBS_SIZEBOXBOTTOMRIGHTALIGN 4
#define SBS_SIZEBOX 8

/* Class styles */
#define CS_VREDRAW 1
#define CS_HREDRAW 2
#define CS_KEYCVTWINDOW 4
#define CS_DBLCLKS 8
#define CS_OEMCHARS 0x10
#define CS_OWNDC 0x20
#define CS_CLASSDC 0x40
#define CS_MENUPOPUP 0x80
#define CS_NOKEYCVT 0x100

/* The usual buttons */
#define IDOK 1
#define IDCANCEL 2
#define IDABORT 3
#define IDRETRY 4
#define IDIGNORE 5
#define IDYES 6
#define IDNO 7

/* System commands */
#define SC_SIZE 0xF000
#define SC_MOVE 0xF010
#define SC_ICON 0xF020
#define SC_ZOOM 0xF030
#define SC_NEXTWINDOW 0xF040
#define SC_PREVWINDOW 0xF050
#define SC_CLOSE 0xF060
#define SC_VSCROLL 0xF070
#define SC_HSCROLL 0xF080
#define SC_MOUSEMENU 0xF090
#define SC_KEYMENU 0xF100

/* Resource types */
#define RT_CURSOR 1
#define RT_BITMAP 2
#define RT_ICON 3
#define RT_MENU 4
#define RT_DIALOG 5
#define RT_STRING 6
#define RT_FONTDIR 7
#define RT_FONT 8
#define RT_ACCELERATOR 9

/* System icons */
#define IDI_APPLICATION 32512
#define IDI_HAND 32513
#define IDI_QUESTION 32514
#define IDI_EXCLAMATION 32515
#define IDI_ASTERISK 32516

/* System cursors */
#define IDC_ARROW 32512
#define IDC_IBEAM 32513
#define IDC_WAIT 32514
#define IDC_CROSS 32515
#define IDC_UPARROW 32516
#define IDC_SIZE 32640
#define IDC_ICON 32641

/* A display driver's icons */
#define OIC_SAMPLE 32512
#define OIC_HAND 32513
#define OIC_QUES 32514
#define OIC_BANG 32515
#define OIC_NOTE 32516

/* A display driver's cursors */
#define OCR_NORMAL 32512
#define OCR_IBEAM 32513
#define OCR_WAIT 32514
#define OCR_CROSS 32515
#define OCR_UP 32516
#define OCR_SIZE 32640
#define OCR_ICON 32641

/* A display driver's bitmaps */
#define OBM_BTNCORNERS 32758
#define OBM_CHECKBOXES 32759
#define OBM_CHECK 32760
#define OBM_BTSIZE 32761
#define OBM_LFARROW 32762
#define OBM_RGARROW 32763
#define OBM_DNARROW 32764
#define OBM_UPARROW 32765
#define OBM_SIZE 32766
#define OBM_CLOSE 32767

/* Virtual keys */
#define VK_LBUTTON 0x1
#define VK_RBUTTON 0x2
#define VK_CANCEL 0x3
#define VK_MBUTTON 0x4
#define VK_BACK 0x8
#define VK_TAB 0x9
#define VK_CLEAR 0xC
#define VK_RETURN 0xD
#define VK_SHIFT 0x10
#define VK_CONTROL 0x11
#define VK_MENU 0x12
#define VK_PAUSE 0x13
#define VK_CAPITAL 0x14
#define VK_ESCAPE 0x1B
#define VK_SPACE 0x20
#define VK_PRIOR 0x21
#define VK_NEXT 0x22
#define VK_END 0x23
#define VK_HOME 0x24
#define VK_LEFT 0x25
#define VK_UP 0x26
#define VK_RIGHT 0x27
#define VK_DOWN 0x28
#define VK_SELECT 0x29
#define VK_PRINT 0x2A
#define VK_EXECUTE 0x2B
#define VK_INSERT 0x2D
#define VK_DELETE 0x2E
#define VK_HELP 0x2F
#define VK_NUMPAD0 0x60
#define VK_NUMPAD1 0x61
#define VK_NUMPAD2 0x62
#define VK_NUMPAD3 0x63
#define VK_NUMPAD4 0x64
#define VK_NUMPAD5 0x65
#define VK_NUMPAD6 0x66
#define VK_NUMPAD7 0x67
#define VK_NUMPAD8 0x68
#define VK_NUMPAD9 0x69
#define VK_MULTIPLY 0x6A
#define VK_ADD 0x6B
#define VK_SEPARATOR 0x6C
#define VK_SUBTRACT 0x6D
#define VK_DECIMAL 0x6E
#define VK_DIVIDE 0x6F
#define VK_F1 0x70
#define VK_F2 0x71
#define VK_F3 0x72
#define VK_F4 0x73
#define VK_F5 0x74
#define VK_F6 0x75
#define VK_F7 0x76
#define VK_F8 0x77
#define VK_F9 0x78
#define VK_F10 0x79
#define VK_F11 0x7A
#define VK_F12 0x7B
#define VK_F13 0x7C
#define VK_F14 0x7D
#define VK_F15 0x7E
#define VK_F16 0x7F
