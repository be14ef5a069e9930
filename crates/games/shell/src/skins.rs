//! The skins in the files `*.SKN` beside the program. They are read afresh each time, so an edit needs no restart.

use crate::ids::{IDC_LIST, IDD_SKINS};
use crate::state::Shell;
use crate::{boxes, disk};
use boardgame::files::Stored;
use boardgame::{Effects, Event, Settings};
use picture::{Art, MAX_SKIN_FILE_BYTES, SkinChoice, SkinError, SkinList};
use texts::notice;
use win16::file::{self, Entry, File};
use win16::system::path_beside_program;
use win16::{Cursor, Dialog, DialogMessage, OK, Text, Ui, Window};

/// The first file that could not be read to its end, and why.
type Failure = Option<(Entry, SkinError)>;

fn read_file(list: &mut SkinList, entry: &Entry) -> Result<(), SkinError> {
    if entry.size() > MAX_SKIN_FILE_BYTES.into() {
        return Err(SkinError::TooLong);
    }
    let opened = File::open(&path_beside_program(entry.name()));
    let mut file = opened.map_err(|error| SkinError::Fault(disk::fault(error)))?;
    list.read(&mut |bytes| file.read(bytes).map_err(disk::fault))
}

/// While the floppy is out there are simply none.
fn read_all(list: &mut SkinList) -> Failure {
    Cursor::wait().show_during(|| {
        let (mut failure, pattern) = (None, path_beside_program(c"*.SKN"));
        for entry in file::find(&pattern).flatten().filter(|entry| !entry.is_dir()) {
            failure = failure.or(read_file(list, &entry).err().map(|error| (entry, error)));
        }
        failure
    })
}

fn report(ui: &mut Ui, window: Window, failure: &Failure) {
    if let Some((entry, error)) = failure {
        boxes::tell(ui, Some(window), error.message(entry.name().to_bytes()));
    }
}

impl<A: Art<Game: Stored>> Shell<'_, A> {
    /// Changes to the next skin, or to the one before.
    pub(crate) fn step_skin(&self, ui: &mut Ui, window: Window, forwards: bool) {
        if SkinList::is_needed(self.state.get(ui).controller.settings(), forwards) {
            self.step_through_files(ui, window, forwards);
        } else {
            self.handle(ui, if forwards { Event::NextSkin } else { Event::PreviousSkin });
        }
    }

    #[inline(never)] // An entry into the games' segment EXCHANGE.
    fn step_through_files(&self, ui: &mut Ui, window: Window, forwards: bool) {
        let settings = *self.state.get(ui).controller.settings();
        let (built_in, failure) = self.take_neighbour(ui, &settings, forwards);
        match built_in {
            Some(number) => self.handle(ui, Event::SetSkin(number)),
            None => self.follow_controller(ui, Effects::default()),
        }
        // Once each way round is enough.
        if settings.added_skin.is_none() {
            report(ui, window, &failure);
        }
    }

    /// Finds the next skin or the one before. An added one is set at once, and of any other it returns the number.
    #[inline(never)] // The list lies in this frame, which must be gone when the board is painted.
    fn take_neighbour(&self, ui: &mut Ui, settings: &Settings, forwards: bool) -> (Option<u8>, Failure) {
        let list = &mut SkinList::default();
        let failure = read_all(list);
        match list.step(settings, forwards) {
            SkinChoice::BuiltIn(number) => (Some(number), failure),
            SkinChoice::Added(skin) => {
                self.state.get_mut(ui).controller.set_added_skin(skin);
                (None, failure)
            }
        }
    }

    /// Lets the player choose one of the added skins by its name.
    #[inline(never)] // An entry into the games' segment EXCHANGE.
    pub(crate) fn open_skins(&self, ui: &mut Ui, window: Window) -> win16::Result<()> {
        if self.ask_for_skin(ui, window)? {
            self.follow_controller(ui, Effects::default());
        }
        Ok(())
    }

    /// Returns whether it has set one.
    #[inline(never)] // The list lies in this frame, which must be gone when the board is painted.
    fn ask_for_skin(&self, ui: &mut Ui, window: Window) -> win16::Result<bool> {
        let list = &mut SkinList::default();
        report(ui, window, &read_all(list));
        if list.get(0).is_none() {
            boxes::tell(ui, Some(window), notice::NO_SKINS);
            return Ok(false);
        }
        let chosen = core::cell::Cell::new(None);
        Dialog::modal(ui, IDD_SKINS.0, window, |ui, dialog, message| {
            let names = dialog.list_box(IDC_LIST.0);
            match message {
                DialogMessage::Init => {
                    dialog.center(ui);
                    list.names().for_each(|name| _ = names.push(ui, Text::<32>::new().push_bytes(name)));
                    names.select(ui, list.position(self.state.get(ui).controller.settings()).or(Some(0)));
                }
                DialogMessage::Command(OK) | DialogMessage::DoubleClick(_) => {
                    chosen.set(names.selection(ui).and_then(|index| list.get(index)));
                    dialog.close(ui, OK);
                }
                _ => dialog.close_on_ok_or_cancel(ui, message),
            }
        })?;
        let Some(skin) = chosen.get() else { return Ok(false) };
        self.state.get_mut(ui).controller.set_added_skin(skin);
        Ok(true)
    }
}
