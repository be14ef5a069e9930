//! Printing.
//!
//! ```no_run
//! # use win16::{Point, Ui, Window};
//! use win16::print::{self, Printer};
//!
//! fn print_greeting(ui: &mut Ui, window: Window) -> print::Result<()> {
//!     Printer::chosen()?.print(ui, window, c"Greeting", |ui, job| {
//!         job.page(ui, |_, dc| dc.text(Point::new(0, 0), c"Hello"))
//!     })
//! }
//! ```

use core::cell::Cell;
use core::ffi::CStr;

use win16_sys::{self as sys, Far, HDC, LPSTR, RECT};

use crate::control::{Button, ButtonKind, Label, LabelKind, Placement};
use crate::panel::{self, Units};
use crate::ui::Global;
use crate::{App, CANCEL, Dc, Message, Rect, Text, Ui, Window, system};

/// Why a document was not printed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// WIN.INI names no printer, or its driver cannot be loaded.
    NoPrinter,
    /// The user pressed Cancel, here or in the spooler, and so needs no message.
    Cancelled,
    /// The program is printing already.
    Busy,
    /// There is no room on the disk for the pages that wait.
    DiskFull,
    /// Windows has no room for the job.
    OutOfMemory,
    /// The driver or the port failed.
    Failed,
}

/// The result of printing.
pub type Result<T> = core::result::Result<T, Error>;

impl Error {
    /// The cause, as a sentence to show to the user.
    pub const fn message(self) -> &'static CStr {
        match self {
            Self::NoPrinter => c"There is no printer. Add one in the Control Panel.",
            Self::Cancelled => c"Printing was cancelled.",
            Self::Busy => c"Another document is being printed.",
            Self::DiskFull => c"Not enough disk space to print.",
            Self::OutOfMemory => c"Not enough memory to print.",
            Self::Failed => c"The printer reports an error.",
        }
    }

    fn of_spooler(code: i16) -> Self {
        match code {
            sys::SP_APPABORT | sys::SP_USERABORT => Self::Cancelled,
            sys::SP_OUTOFDISK => Self::DiskFull,
            sys::SP_OUTOFMEMORY => Self::OutOfMemory,
            _ => Self::Failed,
        }
    }
}

impl From<crate::Error> for Error {
    fn from(error: crate::Error) -> Self {
        if error == crate::Error::OutOfMemory { Self::OutOfMemory } else { Self::Failed }
    }
}

crate::error::sentence_error!(Error);

/// A printer that is set up in WIN.INI.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Printer {
    name: Text<32>,
    driver: Text<13>,
    port: Text<32>,
}

impl Printer {
    /// The one that the user chose in the Control Panel.
    pub fn chosen() -> Result<Self> {
        let line = system::profile_text::<80>(c"windows", c"device", c"");
        let mut fields = line.to_bytes().splitn(2, |&byte| byte == b',');
        Self::parse(fields.next().unwrap_or_default(), fields.next().unwrap_or_default()).ok_or(Error::NoPrinter)
    }

    /// All that are connected to a port.
    pub fn all() -> Result<impl Iterator<Item = Self>> {
        let nowhere = system::profile_text::<32>(c"windows", c"NullPort", c"None");
        let printer = |name: Text<32>| {
            Self::parse(name.to_bytes(), system::profile_text::<80>(c"devices", &name, c"").to_bytes())
        };
        Ok(system::profile_keys(c"devices")?.filter_map(printer).filter(move |printer| printer.port != nowhere))
    }

    /// `connection` is the driver and the port, with a comma between them.
    fn parse(name: &[u8], connection: &[u8]) -> Option<Self> {
        fn field<const N: usize>(bytes: &[u8]) -> Option<Text<N>> {
            Some(*Text::new().push_bytes(bytes.trim_ascii())).filter(|text| !text.is_empty() && !text.is_truncated())
        }
        let mut fields = connection.split(|&byte| byte == b',');
        Some(Self { name: field(name)?, driver: field(fields.next()?)?, port: field(fields.next()?)? })
    }

    /// Its name, such as `Epson FX-80`.
    pub fn name(&self) -> &CStr {
        &self.name
    }

    /// The port or file that it is connected to, such as `LPT1:`.
    pub fn port(&self) -> &CStr {
        &self.port
    }

    /// Prints a document, whose `pages` calls [`Job::page`] for each page. If that fails, the job is withdrawn.
    ///
    /// Meanwhile a box names `title` and has a Cancel button. The program's other windows take no input, but still paint
    /// and get their timers.
    pub fn print(
        &self,
        ui: &mut Ui,
        owner: Window,
        title: &CStr,
        pages: impl FnOnce(&mut Ui, &mut Job) -> Result<()>,
    ) -> Result<()> {
        if GO_ON.get().is_some() {
            return Err(Error::Busy);
        }
        let (units, title) = (Units::of_screen()?, Text::<32>::from(title));
        let notice = Notice {
            units,
            text: *Text::new().push(&title).push(c" to ").push(&self.name),
            is_ready: Cell::new(false),
        };
        GO_ON.set(Some(go_on));
        IS_CANCELLED.set(false);
        let printed = panel::CLASS.modal_during(ui, c"Printing", owner, units.size(180, 50), notice, |ui, notice| {
            crate::Error::OutOfMemory.unless(notice.is_ready.get())?;
            ui.pump();
            let mut job = Job::start(ui, self, &title)?;
            let printed = pages(ui, &mut job);
            job.finish(ui, printed)
        });
        GO_ON.set(None);
        printed?
    }
}

/// A document on its way to the printer.
#[derive(Debug)]
pub struct Job {
    dc: Dc,
    /// After the driver has reported an error it has ended the job itself.
    failure: Option<Error>,
}

impl Job {
    fn start(ui: &mut Ui, printer: &Printer, title: &CStr) -> Result<Self> {
        unsafe extern "C" {
            #[link_name = "i8086.far_address.Win16AbortProc"]
            safe fn abort_procedure_address() -> u32;
        }
        let (driver, name, port) = ((&*printer.driver).into(), (&*printer.name).into(), (&*printer.port).into());
        // SAFETY: the strings end in NUL, and the DC is used only until the job is dropped.
        let dc = unsafe { Dc::from_raw(ui.lend(|| sys::CreateDC(driver, name, port, Far::NULL))) };
        if dc.as_raw().is_null() {
            return Err(Error::NoPrinter);
        }
        let mut job = Self { dc, failure: None };
        // SAFETY: each function gets the argument that it takes.
        unsafe {
            job.escape(ui, sys::SETABORTPROC, 0, Far::from_bits(abort_procedure_address()), Far::NULL)?;
            job.escape(ui, sys::STARTDOC, title.count_bytes() as i16, title.into(), Far::NULL)?;
        }
        Ok(job)
    }

    /// # Safety
    /// The arguments must suit the function.
    unsafe fn escape(&mut self, ui: &mut Ui, function: i16, count: i16, input: LPSTR, output: LPSTR) -> Result<()> {
        if self.failure.is_none() {
            // SAFETY: passed on to the caller.
            let code = ui.lend(|| unsafe { sys::Escape(self.dc.as_raw(), function, count, input, output) });
            let cause = || if IS_CANCELLED.get() { Error::Cancelled } else { Error::of_spooler(code) };
            self.failure = (code < 0).then(cause);
        }
        self.failure.map_or(Ok(()), Err)
    }

    /// The printer, for measuring: [`Dc::device_size`] is the page, and [`Dc::font_metrics`] gives the height of a line.
    /// Draw only in [`page`](Self::page).
    pub fn dc(&self) -> &Dc {
        &self.dc
    }

    /// Prints one page.
    ///
    /// A page of pixels does not fit in memory, so `draw` is called for each band of it, and has to draw the same every
    /// time. What lies outside the band is clipped, and [`Dc::is_visible`] tells what can be left out.
    pub fn page(&mut self, ui: &mut Ui, mut draw: impl FnMut(&mut Ui, &Dc)) -> Result<()> {
        loop {
            let mut band = RECT::default();
            // SAFETY: the driver fills the rectangle.
            unsafe { self.escape(ui, sys::NEXTBAND, 0, Far::NULL, Far::from(&mut band).cast()) }?;
            if Rect::from(band).is_empty() {
                return Ok(());
            }
            self.dc.saved(|| draw(ui, &self.dc))?;
            ui.pump();
            if IS_CANCELLED.get() {
                return Err(Error::Cancelled);
            }
        }
    }

    fn finish(mut self, ui: &mut Ui, printed: Result<()>) -> Result<()> {
        let function = if printed.is_ok() && !IS_CANCELLED.get() { sys::ENDDOC } else { sys::ABORTDOC };
        // SAFETY: neither function takes an argument.
        let ended = unsafe { self.escape(ui, function, 0, Far::NULL, Far::NULL) };
        printed.and(if function == sys::ABORTDOC { Err(Error::Cancelled) } else { ended })
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        // SAFETY: this value owns the DC.
        unsafe { sys::DeleteDC(self.dc.as_raw()) };
    }
}

static IS_CANCELLED: Global<bool> = Global::new(false);
/// [`go_on`], while the program prints. The callback reaches it this way so that other programs are built without it.
static GO_ON: Global<Option<fn() -> bool>> = Global::new(None);

fn go_on() -> bool {
    Ui::enter(Ui::pump);
    !IS_CANCELLED.get()
}

/// The driver calls this now and then, and while it waits for room on the disk.
#[unsafe(export_name = "callback.Win16AbortProc")]
extern "C" fn abort_procedure(_: HDC, _: i16) -> sys::BOOL {
    GO_ON.get().is_none_or(|go_on| go_on()).into()
}

/// The box that shows during printing.
struct Notice {
    units: Units,
    text: Text<68>,
    is_ready: Cell<bool>,
}

impl App for Notice {
    fn message(&self, ui: &mut Ui, window: Window, message: Message) {
        let at = |id, place| Placement::new(window, id, self.units.rect(place));
        match message {
            Message::Create => self.is_ready.set(
                Label::create(ui, at(0, [4, 8, 172, 16]), LabelKind::Center, &self.text).is_ok()
                    && Button::create(ui, at(CANCEL, [70, 30, 40, 14]).tab_stop(), ButtonKind::Push, c"Cancel").is_ok(),
            ),
            Message::Focus(true) => window.child(CANCEL).focus(ui),
            Message::Command(CANCEL) => IS_CANCELLED.set(true),
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_printer_needs_a_name_a_driver_and_a_port() {
        let printer = Printer::parse(b" Epson FX-80 ", b"EPSON, LPT1:,LPT2:").unwrap();
        assert_eq!((printer.name(), &*printer.driver, printer.port()), (c"Epson FX-80", c"EPSON", c"LPT1:"));
        for (name, connection) in [("", "A,B"), ("A", "B"), ("A", "B, "), ("A", "MUCHTOOLONGANAME,B")] {
            assert_eq!(Printer::parse(name.as_bytes(), connection.as_bytes()), None);
        }
    }
}
