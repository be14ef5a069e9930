//! The boxes that tell the player something, or ask.

use crate::ids::{IDC_TEXT, IDC_YES, IDD_LONG_NOTICE, IDD_LONG_QUESTION};
use crate::{memory, strings};
use boardgame::files::Fault;
use core::ffi::CStr;
use texts::wording::cause_of;
use texts::{Message, Nested, TextId, notice, startup};
use win16::{Answer, Buttons, Dialog, DialogMessage, MessageBox, Shared, Symbol, Text, Ui, Window};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Notice,
    /// Every question can destroy something, and Space and Enter also make moves. So both answer No.
    Question,
}

static OPEN: Shared<bool> = Shared::new(false);

/// Whether a box is waiting for its answer. Commands that were already on their way are ignored meanwhile.
pub(crate) fn is_open(ui: &Ui) -> bool {
    *OPEN.get(ui)
}

pub(crate) fn tell<'a>(ui: &mut Ui, owner: Option<Window>, notice: impl Into<Message<'a>>) {
    show(ui, owner, &notice.into(), Kind::Notice);
}

/// Returns whether the answer is Yes.
pub(crate) fn ask<'a>(ui: &mut Ui, owner: Window, question: impl Into<Message<'a>>) -> bool {
    show(ui, Some(owner), &question.into(), Kind::Question)
}

/// If there is a `fault`, shows `notice` with it as the cause.
pub(crate) fn report(ui: &mut Ui, owner: Window, notice: TextId<Nested>, fault: Option<Fault>) {
    if let Some(fault) = fault {
        tell(ui, Some(owner), notice.with(cause_of(fault)));
    }
}

fn show(ui: &mut Ui, owner: Option<Window>, message: &Message, kind: Kind) -> bool {
    let text = &strings::compose(message);
    let was_open = core::mem::replace(OPEN.get_mut(ui), true);
    let (is_short_of_memory, is_long) = (memory::is_short(), text.len() > MessageBox::LONGEST_LINE);
    // Windows' own boxes cannot show glyphs, and their buttons are in English.
    let answer = if (is_long || win16::language::is_selected()) && !is_short_of_memory {
        wrapped(ui, owner, text, kind)
    } else {
        None
    };
    let yes = answer.unwrap_or_else(|| line_by_line(ui, owner, message, kind, is_short_of_memory));
    *OPEN.get_mut(ui) = was_open;
    yes
}

/// One of Windows' boxes for each line of the text. The `system_modal` kind needs no memory, and stops all programs.
fn line_by_line(ui: &mut Ui, owner: Option<Window>, message: &Message, kind: Kind, system_modal: bool) -> bool {
    let (title, text) = strings::in_english(|| (strings::title(), strings::compose(message)));
    let mut text = text.to_bytes();
    loop {
        let space = text.get(..=MessageBox::LONGEST_LINE).and_then(|most| most.iter().rposition(|&byte| byte == b' '));
        let (first, rest) = text.split_at(space.map_or(text.len(), |space| space + 1));
        let mut line = Text::<72>::new();
        let mut message = MessageBox::new(&title, line.push_bytes(first)).owner(owner).symbol(Symbol::Exclamation);
        if kind == Kind::Question && rest.is_empty() {
            message = message.symbol(Symbol::Question).buttons(Buttons::YesNo).default_to_second();
        }
        let answer = if system_modal { message.without_memory() } else { message }.show(ui);
        if rest.is_empty() {
            return answer == Answer::Yes;
        }
        text = rest;
    }
}

/// A box of our own, for more than one line. Returns `None` if there is no memory for it.
fn wrapped(ui: &mut Ui, owner: Option<Window>, text: &CStr, kind: Kind) -> Option<bool> {
    let template = if kind == Kind::Question { IDD_LONG_QUESTION } else { IDD_LONG_NOTICE };
    let answer = Dialog::modal(ui, template.0, owner, |ui, dialog, message| {
        if message == DialogMessage::Init {
            dialog.center(ui);
            dialog.item(IDC_TEXT.0).set_text(ui, text);
        }
        dialog.close_on_ok_or_cancel(ui, message);
        if message == DialogMessage::Command(IDC_YES.0) {
            dialog.close(ui, IDC_YES.0);
        }
    });
    answer.ok().map(|id| id == IDC_YES.0)
}

/// Says why Windows cannot end. It stops all programs, so that the box that waits cannot be answered beneath it.
pub(crate) fn tell_of_open_box(ui: &mut Ui) {
    line_by_line(ui, None, &notice::BOX_IS_OPEN.into(), Kind::Notice, true);
}

/// Says how many kilobytes the game lacks to start. The texts are not resources, which Windows may have had no room for.
pub(crate) fn tell_of_memory(ui: &mut Ui, lacking: u16) {
    let text = strings::fill(&startup::NO_MEMORY.with(lacking), const { startup::NO_MEMORY.english() });
    let mut title = Text::<72>::new();
    MessageBox::new(title.push_bytes(const { startup::NO_MEMORY_TITLE.english() }), &text).without_memory().show(ui);
}
