//! Copy, Paste, Import and Export.

mod chooser;
mod file;

use crate::boxes;
use crate::state::Shell;
use boardgame::exchange::{self, Format, Problem, Remark, Source, Transcript};
use boardgame::files::Stored;
use boardgame::{Effects, Event};
use chooser::{Chooser, Purpose};
use commands::Transfer;
use picture::Art;
use texts::wording::cause_of;
use texts::{notice, question, wording};
use win16::system::Path;
use win16::{Cursor, Error, FarBytes, Ui, Window, clipboard};

/// Reads a game from a text, and keeps it.
type Reader<'a> = &'a mut dyn FnMut(Source) -> Result<(), Problem>;

impl<A: Art<Game: Stored>> Shell<'_, A> {
    #[inline(never)] // An entry into the games' segment EXCHANGE.
    pub(crate) fn transfer(&self, ui: &mut Ui, window: Window, transfer: Transfer) {
        if !self.make_room(ui) {
            return boxes::tell(ui, Some(window), notice::NO_MEMORY);
        }
        if let Some(remark) = self.exchange_game(ui, window, transfer) {
            self.follow_controller(ui, Effects::default());
            if let Some(remark) = remark {
                boxes::tell(ui, Some(window), wording::of_remark(remark));
            }
        }
    }

    /// If another game has come in, returns what there is to remark on it.
    #[inline(never)] // It holds a `Transcript`, which must be gone while the new game is painted.
    fn exchange_game(&self, ui: &mut Ui, window: Window, transfer: Transfer) -> Option<Option<Remark>> {
        let (formats, controller) = (A::Game::file_spec().formats, &self.state.get(ui).controller);
        let (transcript, mut start) = (&mut controller.blank_transcript(), None);
        if matches!(transfer, Transfer::Copy | Transfer::Export) {
            controller.transcribe(transcript);
        }
        let read: Reader = &mut |source| exchange::read::<A::Game>(source, transcript).map(|it| start = Some(it));
        match transfer {
            Transfer::Paste => paste(ui, window, read),
            Transfer::Import => import(ui, window, formats, read),
            Transfer::Copy => copy(ui, window, transcript, &formats[0]),
            Transfer::Export => export(ui, window, transcript, formats, A::Game::file_spec().stem),
        }
        // Another game loses just what a new one would.
        let start = start.filter(|_| self.confirm(ui, window, Event::NewGame(Default::default())))?;
        Cursor::wait().show_during(|| self.state.get_mut(ui).controller.import(start, transcript));
        Some(transcript.remark)
    }
}

fn copy(ui: &mut Ui, window: Window, transcript: &Transcript, format: &Format) {
    if let Err(error) = clipboard::write_text(ui, window, &|sink| transcript.write(format, sink)) {
        tell_clipboard_error(ui, window, error);
    }
}

fn paste(ui: &mut Ui, window: Window, read: Reader) {
    let read_text = |text: FarBytes| {
        let mut done = 0;
        read(&mut |buffer| {
            let count = buffer.len().min(text.len() - done);
            _ = text.read(done, &mut buffer[..count]);
            done += count;
            Ok(count)
        })
    };
    match Cursor::wait().show_during(|| clipboard::read_text(ui, window, read_text)) {
        Ok(Some(Ok(()))) => {}
        Ok(Some(Err(problem))) => boxes::tell(ui, Some(window), wording::of_problem(&problem)),
        Ok(None) => boxes::tell(ui, Some(window), notice::CLIPBOARD_EMPTY),
        Err(error) => tell_clipboard_error(ui, window, error),
    }
}

fn tell_clipboard_error(ui: &mut Ui, window: Window, error: Error) {
    boxes::tell(
        ui,
        Some(window),
        if error == Error::OutOfMemory { notice::NO_MEMORY } else { notice::CLIPBOARD_IN_USE },
    );
}

/// After an error the dialog comes back, with the name that was chosen.
fn import(ui: &mut Ui, window: Window, formats: &'static [Format], read: Reader) {
    let (chooser, path) = (Chooser::new(Purpose::Import, formats, b""), &mut Path::new());
    while chooser.choose(ui, window, path) {
        let Err(problem) = Cursor::wait().show_during(|| file::read(path, read)) else { return };
        boxes::tell(ui, Some(window), wording::of_problem(&problem));
    }
}

fn export(ui: &mut Ui, window: Window, transcript: &Transcript, formats: &'static [Format], stem: &[u8]) {
    let (chooser, path) = (Chooser::new(Purpose::Export, formats, stem), &mut Path::new());
    while chooser.choose(ui, window, path) {
        let name = win16::path::name(path);
        let exists = Cursor::wait().show_during(|| file::exists(path));
        if exists == Ok(true) && !boxes::ask(ui, window, question::REPLACE_FILE.with(name)) {
            continue;
        }
        let format = Format::for_file(formats, name);
        let write = || exists.and_then(|_| file::write(path, &|sink| transcript.write(format, sink)));
        let Err(fault) = Cursor::wait().show_during(write) else { return };
        boxes::tell(ui, Some(window), notice::CANNOT_EXPORT.with(cause_of(fault)));
    }
}
