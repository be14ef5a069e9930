//! A dialog's controls: a rectangle, an id, a style, a class, text and an empty block of extra data.

use ne_format::ResourceId;
use ne_format::res::Fields;

use super::operands::is_at_number;
use super::{Compiler, upper_case};
use crate::expression::Context;
use crate::files::Span;
use crate::lexer::Kind;
use crate::notes::Note;
use crate::{Result, microsoft};

/// `WS_CHILD | WS_VISIBLE`
const EVERY_CONTROL: u32 = 0x5000_0000;
const WS_TABSTOP: u32 = 0x1_0000;
const WS_GROUP: u32 = 0x2_0000;
const WS_VSCROLL: u32 = 0x20_0000;
const WS_BORDER: u32 = 0x80_0000;
/// The part of a style that says which kind of button or static control it is.
const KIND_MASK: u32 = 0xF;
const BS_GROUPBOX: u32 = 7;
const BS_AUTORADIOBUTTON: u32 = 9;
const SS_ICON: u32 = 3;
/// Icons from this number up belong to Windows.
const FIRST_SYSTEM_ICON: u16 = 32512;
/// An edit control keeps its text in the program's heap; this much is known to be enough for one.
const HEAP_FOR_EDITING: u16 = 256;
const NO_AUTO_RADIO: (&str, &str) = (
    "Windows 1.03 has no auto radio button: it would draw nothing",
    "use RADIOBUTTON, and call CheckRadioButton when it is clicked",
);
const NO_COMBO_BOX: (&str, &str) = ("Windows 1.03 has no combo box", "use an EDITTEXT above a LISTBOX");

/// The classes that are stored as one byte.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Standard {
    Button = 0x80,
    Edit = 0x81,
    Static = 0x82,
    ListBox = 0x83,
}

const CLASSES: [(&str, Standard); 4] = [
    ("BUTTON", Standard::Button),
    ("EDIT", Standard::Edit),
    ("STATIC", Standard::Static),
    ("LISTBOX", Standard::ListBox),
];

/// The statements that stand for a class and a style. No class means a scroll bar.
const SHORTHANDS: [(&str, (Option<Standard>, u32)); 15] = [
    ("LTEXT", (Some(Standard::Static), WS_GROUP)),
    ("CTEXT", (Some(Standard::Static), WS_GROUP | 1)),
    ("RTEXT", (Some(Standard::Static), WS_GROUP | 2)),
    ("ICON", (Some(Standard::Static), SS_ICON)),
    ("PUSHBUTTON", (Some(Standard::Button), WS_TABSTOP)),
    ("DEFPUSHBUTTON", (Some(Standard::Button), WS_TABSTOP | 1)),
    ("CHECKBOX", (Some(Standard::Button), WS_TABSTOP | 2)),
    ("AUTOCHECKBOX", (Some(Standard::Button), WS_TABSTOP | 3)),
    ("RADIOBUTTON", (Some(Standard::Button), 4)),
    ("STATE3", (Some(Standard::Button), WS_TABSTOP | 5)),
    ("AUTO3STATE", (Some(Standard::Button), WS_TABSTOP | 6)),
    ("GROUPBOX", (Some(Standard::Button), BS_GROUPBOX)),
    ("EDITTEXT", (Some(Standard::Edit), WS_BORDER | WS_TABSTOP)),
    ("LISTBOX", (Some(Standard::ListBox), WS_BORDER | WS_VSCROLL | 3)),
    ("SCROLLBAR", (None, 0)),
];
const LATER_SHORTHANDS: [&str; 4] = ["AUTOCHECKBOX", "STATE3", "AUTO3STATE", "SCROLLBAR"];
const ABSENT: [(&str, (&str, &str)); 2] = [("AUTORADIOBUTTON", NO_AUTO_RADIO), ("COMBOBOX", NO_COMBO_BOX)];

enum Class {
    Standard(Standard),
    Named(String),
    /// A byte that stands for no class.
    Unknown(u8),
}

enum Caption {
    None,
    Text(Vec<u8>),
    Resource(ResourceId),
}

pub struct Control {
    rectangle: [u16; 4],
    pub id: u16,
    pub id_span: Span,
    style: u32,
    class: Class,
    caption: Caption,
}

impl Control {
    /// The control's kind, if it is of this class.
    fn kind_of(&self, class: Standard) -> Option<u32> {
        matches!(self.class, Class::Standard(own) if own == class).then_some(self.style & KIND_MASK)
    }

    /// Labels and frames send no commands, so they may share an id.
    pub fn needs_own_id(&self) -> bool {
        let is_label = self.kind_of(Standard::Static).is_some() || self.kind_of(Standard::Button) == Some(BS_GROUPBOX);
        !is_label && self.id != u16::MAX
    }

    pub fn write(&self, bytes: &mut Vec<u8>) {
        bytes.words(&self.rectangle);
        bytes.words(&[self.id]);
        bytes.extend(self.style.to_le_bytes());
        match &self.class {
            Class::Standard(class) => bytes.push(*class as u8),
            Class::Unknown(byte) => bytes.push(*byte),
            Class::Named(name) => bytes.id(&ResourceId::Name(name.clone())),
        }
        match &self.caption {
            Caption::None => bytes.text(b""),
            Caption::Text(text) => bytes.text(text),
            Caption::Resource(id) => bytes.id(id),
        }
        bytes.push(0);
    }
}

impl Compiler<'_, '_> {
    pub(super) fn control(&mut self) -> Result<Control> {
        let start = self.tokens.peek().span;
        if LATER_SHORTHANDS.iter().any(|keyword| self.tokens.peek().is(keyword)) {
            self.files.note(Note::Extension);
        }
        let control = if self.keyword("CONTROL") {
            self.general_control()?
        } else if let Some((class, style)) = self.keyword_from(&SHORTHANDS) {
            self.shorthand(class, style)?
        } else if let Some((message, remedy)) = self.tokens.take_from(&ABSENT) {
            return self.fail(start, message, remedy);
        } else {
            return Err(self.expected("a control or END", "a control starts with a word such as LTEXT or PUSHBUTTON"));
        };
        self.check_control(&control, self.tokens.since(start))?;
        Ok(control)
    }

    fn caption(&mut self, may_name_icon: bool) -> Result<Caption> {
        let is_number = is_at_number(&self.tokens);
        if self.tokens.peek().kind == Kind::String || !(may_name_icon || is_number) {
            let text = self.label("the control's text")?;
            if text.bytes.first() == Some(&0xFF) {
                self.files.flaw(text.span, "Windows takes `ÿ` here for the start of a number", "put a space first");
            }
            return Ok(Caption::Text(text.bytes));
        }
        // In `ICON 1 -1, ...`, which is usual, nothing is subtracted.
        let start = self.tokens.peek().span;
        let id = self.number_or_name(Context::Operand, "an icon's name or number")?;
        if !may_name_icon {
            self.files.warn(start, "this number is stored as the control's text", "write the text between `\"` marks");
        }
        Ok(Caption::Resource(id))
    }

    /// `CONTROL text, id, class, style, x, y, width, height`
    fn general_control(&mut self) -> Result<Control> {
        let caption = self.caption(true)?;
        let (id, id_span) = self.word("the control's id")?;
        let class = self.control_class()?;
        let style = self.style(EVERY_CONTROL)?;
        Ok(Control { rectangle: self.rectangle()?, id, id_span, style, class, caption })
    }

    fn control_class(&mut self) -> Result<Class> {
        let (span, is_number) = (self.tokens.peek().span, is_at_number(&self.tokens));
        let id = self.class_name("the control's class")?;
        let is_it = |&(known, class): &(&str, Standard)| match &id {
            ResourceId::Name(name) => known.eq_ignore_ascii_case(name),
            ResourceId::Number(number) => *number == class as u16,
        };
        if let Some((_, class)) = CLASSES.into_iter().find(is_it) {
            return Ok(Class::Standard(class));
        }
        let name = match id {
            ResourceId::Name(name) => name,
            ResourceId::Number(number) => Some(char::from(number as u8)).filter(|&it| it != '\0').into_iter().collect(),
        };
        // A first byte past ASCII stands for a standard class.
        let first = name.chars().next().map_or(0, |latin1| latin1 as u8);
        if name.eq_ignore_ascii_case("COMBOBOX") {
            self.files.flaw(span, NO_COMBO_BOX.0, NO_COMBO_BOX.1);
        } else if is_number || !(1..0x80).contains(&first) {
            self.files.flaw(span, "Windows 1.03 cannot have a class like this", "name a class, such as \"button\"");
        }
        Ok(if first.is_ascii() { Class::Named(name) } else { Class::Unknown(first) })
    }

    /// `KEYWORD [text,] id, x, y, width, height [, style]`
    fn shorthand(&mut self, class: Option<Standard>, style: u32) -> Result<Control> {
        let is_icon = (class, style) == (Some(Standard::Static), SS_ICON);
        let has_text = matches!(class, Some(Standard::Static | Standard::Button));
        let caption = if has_text { self.caption(is_icon)? } else { Caption::None };
        let (id, id_span, rectangle) = self.id_and_rectangle(is_icon)?;
        let mut style = style | EVERY_CONTROL;
        if self.is_at_style() || (self.tokens.follows_comma() && !self.is_at_control()) {
            style = self.style(style)?;
        }
        let class = class.map_or_else(|| Class::Named("ScrollBar".to_owned()), Class::Standard);
        Ok(Control { rectangle, id, id_span, style, class, caption })
    }

    fn id_and_rectangle(&mut self, is_icon: bool) -> Result<(u16, Span, [u16; 4])> {
        // An icon has a size of its own.
        let context = self.context_for(5, |count| count == 5 || is_icon && count == 3);
        // If Microsoft's RC finds one operand more, it takes that for the style.
        let (they_accept, their_end) = self.tokens.trial(|tokens| {
            let is_whole = microsoft::numbers(tokens, 5).is_some() && !is_at_number(tokens);
            while tokens.take_if(",") {}
            is_whole
        });
        let (id, id_span) = self.word_in(context, "the control's id")?;
        let mut rectangle = [self.word_in(context, "x")?.0, self.word_in(context, "y")?.0, 0, 0];
        let has_size = !is_icon || is_at_number(&self.tokens);
        if has_size {
            [rectangle[2], rectangle[3]] = [self.word_in(context, "a width")?.0, self.word_in(context, "a height")?.0];
        }
        if they_accept && (their_end != self.tokens.position() || !has_size) {
            let theirs = "has no subtraction, and takes `-` for the start of the next operand";
            self.files.note(Note::difference(self.tokens.since(id_span), theirs, "write `a + -b` for `a - b`"));
        }
        Ok((id, id_span, rectangle))
    }

    pub(super) fn is_at_control(&self) -> bool {
        let keywords = SHORTHANDS.iter().map(|&(keyword, _)| keyword);
        keywords.chain(["CONTROL", "END", "}"]).any(|keyword| self.tokens.peek().is(keyword))
    }

    /// Returns whether Microsoft's RC still holds a number as the text of a control, given whether it did before.
    pub(super) fn check_stale_text(&mut self, control: &Control, holds_number: bool) -> bool {
        match control.caption {
            Caption::None if holds_number && control.kind_of(Standard::Edit).is_some() => {
                let theirs = "gives this control the number of the icon before it as its text";
                self.files.note(Note::difference(control.id_span, theirs, "write it with CONTROL"));
                true
            }
            Caption::None if control.kind_of(Standard::ListBox).is_some() => {
                let theirs = "gives this list box whatever text is left in memory, which is never shown";
                self.files.note(Note::difference(control.id_span, theirs, "write it with CONTROL"));
                holds_number
            }
            Caption::None => holds_number,
            Caption::Text(_) => false,
            Caption::Resource(_) => true,
        }
    }

    fn check_control(&mut self, control: &Control, span: Span) -> Result<()> {
        match control.kind_of(Standard::Button) {
            Some(BS_AUTORADIOBUTTON) => self.files.flaw(span, NO_AUTO_RADIO.0, NO_AUTO_RADIO.1),
            Some(kind @ BS_AUTORADIOBUTTON..) => {
                let remedy = "a `BS_` style is added to the statement's own; use CONTROL to give one alone";
                self.files.flaw(span, format!("Windows 1.03 has no button of kind {kind}"), remedy);
            }
            _ => {}
        }
        match self.options.heap_size.filter(|_| control.kind_of(Standard::Edit).is_some()) {
            Some(0) => {
                let message = "an edit control needs a heap: without one, Windows hangs when the dialog opens";
                return self.fail(span, message, "write `HEAPSIZE 1024` in the .def file");
            }
            Some(size @ ..HEAP_FOR_EDITING) => {
                let message = format!("a heap of {size} bytes may be too small for an edit control");
                self.files.warn(span, message, "write `HEAPSIZE 1024` in the .def file");
            }
            _ => {}
        }
        let is_icon = control.kind_of(Standard::Static) == Some(SS_ICON);
        let icon = match &control.caption {
            Caption::Resource(ResourceId::Name(name)) if !is_icon => {
                return self.fail(
                    span,
                    format!("`{name}` is not defined"),
                    "write a control's text between `\"` marks",
                );
            }
            Caption::None | Caption::Resource(ResourceId::Number(FIRST_SYSTEM_ICON..)) => None,
            Caption::Resource(id) => Some(id.clone()),
            Caption::Text(text) if text.is_empty() => None,
            Caption::Text(text) => Some(named_by_text(text)),
        };
        self.wanted.extend(icon.filter(|_| is_icon).map(|icon| ((ResourceId::ICON, upper_case(&icon)), span)));
        Ok(())
    }
}

/// The resource that Windows finds for this name: `#` and digits make a number.
fn named_by_text(text: &[u8]) -> ResourceId {
    let name: String = text.iter().copied().map(char::from).collect();
    name.strip_prefix('#').and_then(|digits| digits.parse().ok()).map_or(ResourceId::Name(name), ResourceId::Number)
}
