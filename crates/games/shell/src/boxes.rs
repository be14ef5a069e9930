//! Questions and bad news, put together from the strings in `shell.rc`.

use crate::ids::*;
use crate::memory;
use boardgame::files::Fault;
use core::ffi::CStr;
use win16::{Answer, Buttons, Dialog, DialogMessage, MessageBox, Shared, Symbol, Text, Ui, Window};

/// Room for the three lines of the largest box. Boxes nest, and each has one on the stack.
pub(crate) type BoxText = Text<172>;

static OPEN: Shared<bool> = Shared::new(false);

/// Whether a box is waiting for its answer. Commands that were already on their way are ignored meanwhile.
pub(crate) fn is_open(ui: &Ui) -> bool {
    *OPEN.get(ui)
}

/// What a box says: a string, a name, and more strings. The id 0 is no string.
fn show(ui: &mut Ui, owner: Option<Window>, first: u16, name: &[u8], rest: &[u16], asks: bool) -> bool {
    let mut text = BoxText::new();
    text.push_resource(first).push_bytes(name);
    for &id in rest {
        text.push_resource(id);
    }
    open(ui, owner, &text, asks)
}

/// Every question can destroy something, and Space and Enter also make moves. So both answer No.
pub(crate) fn open(ui: &mut Ui, owner: Option<Window>, text: &CStr, asks: bool) -> bool {
    let outer = core::mem::replace(OPEN.get_mut(ui), true);
    let (short, long) = (memory::is_short(), text.count_bytes() > MessageBox::LONGEST_LINE);
    let wrapped = if long && !short { wrapped(ui, owner, text, asks) } else { None };
    let yes = wrapped.unwrap_or_else(|| line_by_line(ui, owner, text.to_bytes(), asks, short));
    *OPEN.get_mut(ui) = outer;
    yes
}

/// One of Windows' boxes for each line of the text. If memory is `short`, it is the kind that needs none.
fn line_by_line(ui: &mut Ui, owner: Option<Window>, mut text: &[u8], asks: bool, short: bool) -> bool {
    let title = Text::<32>::load(IDS_TITLE);
    loop {
        let space = text.get(..=MessageBox::LONGEST_LINE).and_then(|most| most.iter().rposition(|&byte| byte == b' '));
        let (first, rest) = text.split_at(space.map_or(text.len(), |space| space + 1));
        let mut line = Text::<72>::new();
        let mut message = MessageBox::new(&title, line.push_bytes(first)).owner(owner).symbol(Symbol::Exclamation);
        if asks && rest.is_empty() {
            message = message.symbol(Symbol::Question).buttons(Buttons::YesNo).default_to_second();
        }
        let answer = if short { message.without_memory() } else { message }.show(ui);
        if rest.is_empty() {
            return answer == Answer::Yes;
        }
        text = rest;
    }
}

/// A box of our own, for more than one line. Returns `None` if there is no memory for it.
fn wrapped(ui: &mut Ui, owner: Option<Window>, text: &CStr, asks: bool) -> Option<bool> {
    let template = if asks { IDD_LONG_QUESTION } else { IDD_LONG_NOTICE };
    let answer = Dialog::modal(ui, template, owner, |ui, dialog, message| {
        if message == DialogMessage::Init {
            dialog.center(ui);
            dialog.item(IDC_TEXT).set_text(ui, text);
        }
        dialog.close_on_ok_or_cancel(ui, message);
        if message == DialogMessage::Command(IDC_YES) {
            dialog.close(ui, IDC_YES);
        }
    });
    answer.ok().map(|id| id == IDC_YES)
}

pub(crate) fn tell_about(ui: &mut Ui, owner: Window, name: &[u8], text: u16) {
    show(ui, Some(owner), 0, name, &[text], false);
}

/// The string that names `fault`.
pub(crate) fn cause(fault: Fault) -> u16 {
    IDS_FAULTS + fault as u16
}

pub(crate) fn tell(ui: &mut Ui, owner: Option<Window>, text: u16) {
    show(ui, owner, text, &[], &[], false);
}

pub(crate) fn ask(ui: &mut Ui, owner: Window, question: u16) -> bool {
    show(ui, Some(owner), question, &[], &[], true)
}

pub(crate) fn ask_about(ui: &mut Ui, owner: Window, question: u16, name: &[u8]) -> bool {
    show(ui, Some(owner), question, name, &[IDS_END_OF_NAME], true)
}

/// Returns whether `result` is good. If not, says `what` failed, and why.
pub(crate) fn check(ui: &mut Ui, owner: Option<Window>, what: u16, result: Result<(), Fault>) -> bool {
    result.map_err(|fault| show(ui, owner, what, &[], &[cause(fault)], false)).is_ok()
}

pub(crate) fn tell_of_table(ui: &mut Ui, owner: Window, name: &[u8], fault: Fault) {
    let mut sentence = Text::<16>::new();
    sentence.push_bytes(name).push_byte(b'.');
    show(ui, Some(owner), IDS_CANNOT_USE, sentence.to_bytes(), &[cause(fault), IDS_WITHOUT_TABLE], false);
}

/// It names the game, since ending Windows may ask this of several.
pub(crate) fn ask_to_close_anyway(ui: &mut Ui, owner: Window, fault: Fault) -> bool {
    show(ui, Some(owner), IDS_CANNOT_KEEP, &[], &[cause(fault), IDS_ASK_CLOSE, IDS_TITLE, IDS_ANYWAY], true)
}

/// Says why Windows cannot end. It stops all programs, so that the box that waits cannot be answered beneath it.
pub(crate) fn tell_of_open_box(ui: &mut Ui) {
    line_by_line(ui, None, Text::<72>::load(IDS_BOX_IS_OPEN).to_bytes(), false, true);
}

/// Says how many kilobytes the game lacks to start. The words are not resources, which Windows may have had no room for.
pub(crate) fn tell_of_memory(ui: &mut Ui, lacking: u16) {
    let mut text = Text::<72>::new();
    text.push(c"The game needs about ").push_number(lacking).push(c"K more memory. Close another program.");
    MessageBox::new(c"Not enough memory", &text).without_memory().show(ui);
}
