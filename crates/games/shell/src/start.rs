//! From the program's main function to its window.

use crate::ids::IDR_KEYS;
use crate::options::Options;
use crate::screen::Screen;
use crate::state::{Setup, Shell};
use crate::{boxes, language, memory, strings};
use boardgame::files::Stored;
use core::ffi::CStr;
use core::hint::black_box;
use core::mem::MaybeUninit;
use picture::Art;
use static_cell::StaticCell;
use win16::gdi::WindowDc;
use win16::{Class, Ui, system};

/// Room for all that a game holds while it runs. Make it a `static`: it starts empty, and so adds nothing to the EXE.
pub struct Instance<A: Art>(StaticCell<Option<Shell<'static, A>>>);

impl<A: Art<Game: Stored>> Instance<A> {
    /// An instance that has not started.
    pub const fn new() -> Self {
        Self(StaticCell::new())
    }

    #[inline(never)] // The setup passes through this frame, which must not last as long as the caller's.
    fn fill(&'static self, ui: &mut Ui, options: Options) -> win16::Result<&'static mut Option<Shell<'static, A>>> {
        // A static could be read from anywhere, so the compiler would build the whole shell on the stack first.
        prepare(ui, options).map(|setup| Self::build(black_box(self.0.uninit()), setup))
    }

    #[inline(never)] // The parts pass through this frame, which must not last as long as the caller's.
    fn build<'a>(
        place: &'a mut MaybeUninit<Option<Shell<'static, A>>>,
        setup: Setup,
    ) -> &'a mut Option<Shell<'static, A>> {
        place.write(Some(Shell::new(setup, &commands::BINDINGS)))
    }
}

impl<A: Art<Game: Stored>> Default for Instance<A> {
    fn default() -> Self {
        Self::new()
    }
}

/// Opens the window of the game that `A` draws, and plays until it is closed. `class` names its window class.
///
/// # Errors
/// If a resource is missing, or Windows refuses the window.
///
/// # Panics
/// If `instance` has been used before.
pub fn play<A: Art<Game: Stored>>(ui: &mut Ui, class: &CStr, instance: &'static Instance<A>) -> win16::Result<()> {
    let Some(options) = check(ui)? else { return Ok(()) };
    let shell = instance.fill(ui, options)?;
    let result = shell.as_ref().map_or(Ok(()), |shell| shell.run(ui, class));
    // A static is never dropped, and Windows would not free the bitmaps or close the port.
    *shell = None;
    result
}

/// Reads the command line, and looks at the memory. If the game cannot start, says why and returns `None`.
#[inline(never)] // The command line lies in this frame, which must not last as long as the caller's.
pub(crate) fn check(ui: &mut Ui) -> win16::Result<Option<Options>> {
    // A game's `.def` file may be older than the features that it gets from here.
    win16::stack::grow_to_fit();
    system::fail_on_drive_faults();
    let Some(options) = Options::parse(system::command_line::<128>().to_bytes()) else {
        language::start(ui, None);
        boxes::tell(ui, None, texts::notice::USAGE);
        return Ok(None);
    };
    // The context must be given back before a box shows.
    let lacking = memory::lacking(Screen::bytes(&*WindowDc::screen()?) + memory::DEFERRED);
    if let Some(lacking) = lacking {
        boxes::tell_of_memory(ui, lacking);
        return Ok(None);
    }
    Ok(Some(options))
}

/// Takes the memory to paint with, and chooses the language.
pub(crate) fn prepare(ui: &mut Ui, Options { seed, port, language }: Options) -> win16::Result<Setup> {
    let screen = Screen::new(&*WindowDc::screen()?)?;
    language::start(ui, language);
    Ok(Setup { screen, seed: seed.unwrap_or_else(|| system::milliseconds() as u16), port })
}

impl<A: Art<Game: Stored>> Shell<'_, A> {
    pub(crate) fn run(&self, ui: &mut Ui, class: &CStr) -> win16::Result<()> {
        self.resume(ui);
        let state = self.state.get_mut(ui);
        state.view.begin(&state.controller);
        Class::new(class).accelerators(IDR_KEYS.0).own_background().run(ui, &strings::title(), self)
    }
}
