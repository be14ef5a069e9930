//! The messages that [`Message`](crate::Message) leaves out, and those that want an answer.
//!
//! [`App::raw_message`](crate::App::raw_message) sees every message first. Each type here is one message with its
//! arguments, and has a `reply` method if Windows heeds the answer:
//!
//! ```no_run
//! # use win16::{App, Ui, Window};
//! use win16::wm::{self, RawMessage, Reply};
//!
//! struct Clock;
//!
//! impl App for Clock {
//!     fn raw_message(&self, _: &mut Ui, window: Window, message: RawMessage) -> Option<Reply> {
//!         if message.get::<wm::TimeChange>().is_some() {
//!             window.invalidate_all();
//!         }
//!         // The window stays an icon.
//!         message.get::<wm::QueryOpen>().map(|query| query.reply(false))
//!     }
//! }
//! ```

use core::ffi::CStr;
use core::marker::PhantomData;

use win16_sys::{self as sys, HDC, HWND};

use crate::gdi::{StockBrush, Tool};
use crate::message::Raw;
use crate::{Dc, Error, Key, Point, Result, Ui, Window};

/// A message as Windows sent it. What it points to lasts only while it is handled.
#[derive(Clone, Copy)]
pub struct RawMessage<'a>(Raw, PhantomData<&'a ()>);

impl<'a> RawMessage<'a> {
    #[inline(always)]
    pub(crate) fn new(raw: Raw) -> Self {
        Self(raw, PhantomData)
    }

    /// Its number, such as [`sys::WM_MOVE`].
    pub const fn id(self) -> u16 {
        self.0.id
    }

    /// Its `wParam`.
    pub const fn word(self) -> u16 {
        self.0.word
    }

    /// Its `lParam`.
    pub const fn long(self) -> u32 {
        self.0.long
    }

    /// Its arguments, if it is an `M`.
    #[inline]
    pub fn get<M: Decode<'a>>(self) -> Option<M> {
        M::decode(self)
    }

    /// Any answer to this message.
    ///
    /// # Safety
    /// Windows must be able to do without the message's default treatment, and `value` must be valid as its result: for
    /// some messages that is a handle.
    pub const unsafe fn reply(self, value: u32) -> Reply {
        Reply { id: self.0.id, value }
    }
}

/// The answer to a message, which then gets no other treatment. Returned for any other message, it is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use = "return it from `raw_message`"]
pub struct Reply {
    id: u16,
    value: u32,
}

impl Reply {
    #[inline(always)]
    pub(crate) fn to(self, raw: Raw) -> Option<u32> {
        (self.id == raw.id).then_some(self.value)
    }
}

/// A type that stands for one kind of message.
pub trait Decode<'a>: Sized {
    /// The arguments of `message`, if it is of this kind.
    fn decode(message: RawMessage<'a>) -> Option<Self>;
}

macro_rules! messages {
    ($($(#[$doc:meta])* $id:ident($word:pat, $long:pat) $(if $guard:expr)? => $name:ident $(($type:ty = $value:expr))?;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct $name$((pub $type))?;

        impl Decode<'_> for $name {
            #[inline]
            fn decode(RawMessage(Raw { id, word: $word, long: $long }, _): RawMessage<'_>) -> Option<Self> {
                (id == sys::$id $(&& $guard)?).then(|| Self$(($value))?)
            }
        }
    )*};
}

messages! {
    /// The window's client area has moved to this point of the screen, or of its parent.
    WM_MOVE(_, long) => Move(Point = Point::from_bits(long));
    /// The window became the active one (`true`), or stopped being it.
    WM_ACTIVATE(word, _) => Activate(bool = word != 0);
    /// The user turned to this program (`true`), or to another.
    WM_ACTIVATEAPP(word, _) => ActivateProgram(bool = word != 0);
    /// The window takes input again (`true`), or no longer.
    WM_ENABLE(word, _) => Enable(bool = word != 0);
    /// The user wants to open the window, which is an icon.
    WM_QUERYOPEN(_, _) => QueryOpen;
    /// A key went down together with Alt, or while the window is an icon.
    WM_SYSKEYDOWN(word, _) => SystemKeyDown(Key = Key(word as u8));
    /// A character was typed with Alt. By default it opens a menu.
    WM_SYSCHAR(word, _) => SystemChar(u8 = word as u8);
    /// A command of the system menu or the frame, such as [`sys::SC_ZOOM`].
    WM_SYSCOMMAND(word, _) => SystemCommand(u16 = if word < sys::SC_SIZE { word } else { word & 0xFFF0 });
    /// The popup at this position of the menu bar is about to open. The system menu does not count.
    WM_INITMENUPOPUP(_, long) if long >> 16 == 0 => InitPopup(u16 = long as u16);
    /// A font was installed or removed.
    WM_FONTCHANGE(_, _) => FontChange;
    /// The user has set the clock.
    WM_TIMECHANGE(_, _) => TimeChange;
    /// The user has changed a printer's settings.
    WM_DEVMODECHANGE(_, _) => PrinterChange;
}

impl QueryOpen {
    /// Lets the window open, or keeps it an icon.
    pub fn reply(self, may_open: bool) -> Reply {
        Reply { id: sys::WM_QUERYOPEN, value: may_open.into() }
    }
}

macro_rules! takeable {
    ($($name:ident $id:ident)*) => {$(
        impl $name {
            /// Keeps Windows from acting on it.
            pub fn reply(self) -> Reply {
                Reply { id: sys::$id, value: 0 }
            }
        }
    )*};
}

takeable!(SystemKeyDown WM_SYSKEYDOWN SystemChar WM_SYSCHAR SystemCommand WM_SYSCOMMAND);

/// The background is about to be filled.
#[derive(Debug)]
pub struct EraseBackground<'a>(Dc, PhantomData<&'a ()>);

impl<'a> Decode<'a> for EraseBackground<'a> {
    fn decode(message: RawMessage<'a>) -> Option<Self> {
        // SAFETY: the DC lasts as long as the message.
        (message.id() == sys::WM_ERASEBKGND).then(|| Self(unsafe { Dc::from_raw(HDC(message.word())) }, PhantomData))
    }
}

impl EraseBackground<'_> {
    /// Where to draw the background.
    pub fn dc(&self) -> &Dc {
        &self.0
    }

    /// Says that it has been drawn.
    pub fn reply(self) -> Reply {
        Reply { id: sys::WM_ERASEBKGND, value: 1 }
    }
}

/// One of the window's controls is about to be drawn, and asks for its colours.
#[derive(Debug)]
pub struct ControlColor<'a> {
    dc: Dc,
    control: HWND,
    message: PhantomData<&'a ()>,
}

impl<'a> Decode<'a> for ControlColor<'a> {
    fn decode(message: RawMessage<'a>) -> Option<Self> {
        // SAFETY: the DC lasts as long as the message.
        let dc = || unsafe { Dc::from_raw(HDC(message.word())) };
        let control = HWND(message.long() as u16);
        (message.id() == sys::WM_CTLCOLOR).then(|| Self { dc: dc(), control, message: PhantomData })
    }
}

impl ControlColor<'_> {
    /// The control.
    pub fn control(&self) -> Window {
        Window::of(self.control)
    }

    /// Set the colours of the control's text here.
    pub fn dc(&self) -> &Dc {
        &self.dc
    }

    /// Gives the control its background. Windows keeps the brush for an unknown time, so it must be a stock one.
    pub fn reply(self, background: StockBrush) -> Reply {
        Reply { id: sys::WM_CTLCOLOR, value: background.as_raw().0.into() }
    }
}

/// The number of a message that programs define themselves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CustomId(u16);

impl CustomId {
    /// Above the messages of the controls, and those of this crate.
    const FIRST: u16 = sys::WM_USER + 0x200;
    const FIRST_REGISTERED: u16 = 0xC000;

    /// One of 256 numbers for the program's own windows.
    pub const fn private(number: u8) -> Self {
        Self(Self::FIRST + number as u16)
    }

    /// The number that every program gets for `name`.
    pub fn register(name: &CStr) -> Result<Self> {
        // SAFETY: the name ends in NUL.
        let id = unsafe { sys::RegisterWindowMessage(name.into()) };
        Error::OutOfMemory.unless(id >= Self::FIRST_REGISTERED).map(|()| Self(id))
    }
}

/// A message that programs define themselves. It carries two numbers, and its answer is a third.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Custom {
    /// Which message it is.
    pub id: CustomId,
    /// Its first argument.
    pub word: u16,
    /// Its second argument.
    pub long: u32,
}

impl Decode<'_> for Custom {
    fn decode(RawMessage(Raw { id, word, long }, _): RawMessage<'_>) -> Option<Self> {
        let is_custom = id.wrapping_sub(CustomId::FIRST) < 0x100 || id >= CustomId::FIRST_REGISTERED;
        is_custom.then_some(Self { id: CustomId(id), word, long })
    }
}

impl Custom {
    /// Has `window` handle the message now, and returns its reply, or 0 if it gives none.
    pub fn send(self, ui: &mut Ui, window: Window) -> Result<u32> {
        let handle = window.live()?;
        // SAFETY: the window exists, and no control knows the message.
        Ok(ui.lend(|| unsafe { sys::SendMessage(handle, self.id.0, self.word, self.long) }))
    }

    /// Queues the message for `window`.
    pub fn post(self, window: Window) -> Result<()> {
        // SAFETY: the window exists, and no control knows the message.
        Error::Unavailable.unless(unsafe { sys::PostMessage(window.live()?, self.id.0, self.word, self.long) } != 0)
    }

    /// Has the main windows of all programs handle a [registered](CustomId::register) message now.
    pub fn broadcast(self, ui: &mut Ui) -> Result<()> {
        Error::InvalidArgument.unless(self.id.0 >= CustomId::FIRST_REGISTERED)?;
        // SAFETY: only a program that has registered the name knows the message.
        ui.lend(|| unsafe { sys::SendMessage(ALL_WINDOWS, self.id.0, self.word, self.long) });
        Ok(())
    }

    /// Answers the sender.
    pub fn reply(self, value: u32) -> Reply {
        Reply { id: self.id.0, value }
    }
}

/// Stands for every top-level window in `SendMessage`.
pub(crate) const ALL_WINDOWS: HWND = HWND(0xFFFF);

#[cfg(test)]
mod tests {
    use super::*;
    use crate::message::{END, FREE, POSTED};

    fn message(id: u16, word: u16) -> RawMessage<'static> {
        RawMessage::new(Raw { id, word, long: 0x0005_FFFE })
    }

    #[test]
    fn a_message_is_only_of_its_own_kind() {
        assert_eq!(message(3, 0).get(), Some(Move(Point::new(-2, 5))));
        assert_eq!(message(3, 0).get::<Activate>(), None);
        assert_eq!(
            [0xF032, 0x0132].map(|word| message(0x112, word).get::<SystemCommand>().unwrap().0),
            [0xF030, 0x132]
        );
    }

    #[test]
    fn the_system_menu_is_not_the_first_popup_of_the_bar() {
        let opening = |long| RawMessage::new(Raw { id: sys::WM_INITMENUPOPUP, word: 0, long }).get();
        assert_eq!([0, 2, 0x1_0000].map(opening), [Some(InitPopup(0)), Some(InitPopup(2)), None]);
    }

    #[test]
    fn a_reply_answers_only_the_message_that_it_came_from() {
        let reply = message(0x600, 0).get::<Custom>().unwrap().reply(7);
        assert_eq!([0x600, sys::WM_CTLCOLOR].map(|id| reply.to(message(id, 0).0)), [Some(7), None]);
    }

    #[test]
    fn no_message_of_windows_or_of_this_crate_counts_as_custom() {
        let is_custom = |id| message(id, 0).get::<Custom>().is_some();
        assert!(!(0..=sys::EM_FMTLINES).chain([POSTED, END, FREE, 0x700]).any(is_custom));
        assert!([CustomId::private(0).0, CustomId::private(255).0, 0xC000].into_iter().all(is_custom));
    }
}
