//! The numbers in `shell.h`, read while the shell is compiled.

const HEADER: &[u8] = include_bytes!("../resources/shell.h");

/// The number that follows `name` and some spaces in the header.
const fn defined(name: &str) -> u16 {
    let name = name.as_bytes();
    let (mut at, mut matched) = (0, 0);
    while matched < name.len() || HEADER[at] != b' ' {
        matched = if matched < name.len() && HEADER[at] == name[matched] { matched + 1 } else { 0 };
        at += 1;
    }
    let mut number = 0;
    while HEADER[at] == b' ' || HEADER[at].is_ascii_digit() {
        number = number * 10 + HEADER[at].saturating_sub(b'0') as u16;
        at += 1;
    }
    number
}

macro_rules! ids {
    ($($name:ident)*) => { $(pub(crate) const $name: u16 = defined(stringify!($name));)* };
}

ids! {
    IDI_GAME IDR_MENU IDR_KEYS IDD_HELP IDD_ABOUT IDD_SAVE IDD_LOAD IDD_SETTINGS IDD_STATISTICS
    IDC_NAME IDC_LIST IDC_DELETE IDC_RESET IDC_COUNTS IDC_PERCENTAGES
    IDM_UNDO IDM_REDO IDM_HINT IDM_EXIT IDM_SAVE IDM_LOAD IDM_SETTINGS IDM_STATISTICS IDM_HELP IDM_ABOUT
    IDM_COMPUTER IDM_TWO_PLAYERS IDM_ALTERNATE IDM_ALWAYS_FIRST IDM_ALWAYS_SECOND
    IDM_EASY IDM_CLASSIC IDM_HARD IDM_PERFECT IDM_SKIN_1 IDM_SKIN_2 IDM_SKIN_3 IDM_SKIN_4 IDM_SKIN_5 IDM_SKIN_6
    IDM_NEXT_SKIN IDM_PREVIOUS_SKIN
    IDM_SLIDE IDM_SOUND IDM_VERDICT IDM_PUZZLE_SHORT IDM_PUZZLE_MEDIUM IDM_PUZZLE_LONG
    IDS_TITLE IDS_USAGE IDS_ABOUT IDS_WHITE IDS_YOU IDS_YOUR_MOVE IDS_THINKING IDS_WHITE_TO_MOVE IDS_YOU_WIN
    IDS_YOU_LOSE IDS_WHITE_WINS IDS_DRAW IDS_HOW_TO_MOVE IDS_LAST_MOVE IDS_LEVELS IDS_HINT_IS IDS_WHITE_WINS_IN
    IDS_WHITE_IN IDS_EVEN IDS_WIN_IN IDS_MISSED IDS_SOLVED IDS_WHITE_PASSED IDS_REASONS IDS_OWN
    IDS_ASK_ABANDON IDS_ASK_REPLACE IDS_ASK_DELETE IDS_ASK_RESET IDS_ASK_CLOSE IDS_END_OF_NAME IDS_NEEDS_NAME
    IDS_CANNOT_SAVE IDS_CANNOT_LOAD IDS_CANNOT_DELETE IDS_CANNOT_LIST IDS_CANNOT_RESUME IDS_CANNOT_READ
    IDS_CANNOT_WRITE IDS_CANNOT_KEEP IDS_CANNOT_USE IDS_CANNOT_OPEN IDS_WITHOUT_TABLE IDS_UNFINISHED
    IDS_ROW_FOREIGN IDS_ROW_DAMAGED IDS_ROW_NEWER IDS_FAULTS
}
