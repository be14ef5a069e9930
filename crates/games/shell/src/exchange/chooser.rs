//! The dialogs that choose a file to import or export.

use crate::boxes;
use crate::disk::fault;
use crate::ids::*;
use boardgame::exchange::Format;
use texts::notice;
use win16::file::{self, Error};
use win16::system::{Path, path_beside_program};
use win16::{CANCEL, Cursor, Dialog, DialogMessage, OK, Shared, Text, Ui, Window, path};

/// The folder that was shown last. It is empty until there has been one.
static FOLDER: Shared<Path> = Shared::new(Path::new());

/// Files that are listed besides those of the game's formats, since they may hold a list of moves.
const TEXT_EXTENSIONS: [&[u8]; 2] = [b"TXT", b"PGN"];
const FORMAT_BUTTONS: [ControlId; 2] = [IDC_FORMAT_1, IDC_FORMAT_2];
const LONGEST_TYPED: u16 = 63;

/// A file's name, or a line of the list.
type Name = Text<16>;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    Import,
    Export,
}

pub(super) struct Chooser {
    purpose: Purpose,
    formats: &'static [Format],
    /// What the dialog opens with, and what it has chosen.
    name: Shared<Name>,
}

impl Chooser {
    /// The dialog offers `stem` with the extension of the first format, unless it is empty.
    pub(super) fn new(purpose: Purpose, formats: &'static [Format], stem: &[u8]) -> Self {
        let mut name = Name::new();
        if !stem.is_empty() {
            name.push_bytes(stem).push_byte(b'.').push_bytes(formats[0].extension);
        }
        Self { purpose, formats, name: Shared::new(name) }
    }

    /// Shows the dialog, and returns whether the player has chosen a file, which is then in `path`.
    #[inline(never)] // Its frame must be gone while the file is read.
    pub(super) fn choose(&self, ui: &mut Ui, window: Window, path: &mut Path) -> bool {
        if FOLDER.get(ui).is_empty() {
            *FOLDER.get_mut(ui) = path::parent(&path_beside_program(c""));
        }
        let template = if self.purpose == Purpose::Import { IDD_IMPORT } else { IDD_EXPORT };
        let answer = Dialog::modal(ui, template.0, window, |ui, dialog, message| self.handle(ui, dialog, message));
        if answer.is_err() {
            boxes::tell(ui, Some(window), notice::NO_MEMORY);
        }
        *path = path::join(FOLDER.get(ui), self.name.get(ui).to_bytes());
        answer == Ok(OK)
    }

    fn handle(&self, ui: &mut Ui, dialog: Dialog, message: DialogMessage) {
        match message {
            _ if boxes::is_open(ui) => {}
            DialogMessage::Init => self.open(ui, dialog),
            DialogMessage::SelectionChanged(_) => copy_selection(ui, dialog),
            DialogMessage::Command(OK) | DialogMessage::DoubleClick(_) => self.accept(ui, dialog),
            DialogMessage::Command(CANCEL) => dialog.close(ui, CANCEL),
            DialogMessage::Command(id) => self.choose_format(ui, dialog, id),
            DialogMessage::TextChanged(_) => self.show_typed_format(ui, dialog),
            _ => {}
        }
    }

    fn open(&self, ui: &mut Ui, dialog: Dialog) {
        dialog.center(ui);
        for (index, button) in FORMAT_BUTTONS.iter().enumerate() {
            match self.formats.get(index).filter(|_| self.formats.len() > 1) {
                Some(format) => dialog.item(button.0).set_text(ui, Name::new().push_bytes(format.extension)),
                None => dialog.item(button.0).set_visible(ui, false),
            }
        }
        dialog.edit(IDC_NAME.0).limit(ui, LONGEST_TYPED);
        let (folder, name) = (*FOLDER.get(ui), *self.name.get(ui));
        dialog.check_radio(ui, IDC_FORMAT_1.0, IDC_FORMAT_2.0, IDC_FORMAT_1.0);
        show_name(ui, dialog, name.to_bytes());
        // The floppy that was listed last may be out. Using it will say so.
        if self.list(ui, dialog, &folder, None).is_err() {
            show_folder(ui, dialog, &folder);
        }
    }

    /// Ends the dialog if a file's name has been typed, and otherwise lists the folder or the pattern that has.
    fn accept(&self, ui: &mut Ui, dialog: Dialog) {
        let typed: Path = dialog.item(IDC_NAME.0).text(ui);
        let (drive, rest) = path::split_drive(typed.to_bytes());
        let mut folder = *FOLDER.get(ui);
        if let Some(drive) = drive {
            folder.clear().push_bytes(&[drive, b':', b'\\']);
        }
        let Some(target) = path::resolve(&folder, rest) else {
            return boxes::tell(ui, Some(*dialog), notice::BAD_FILE_NAME);
        };
        let mut name = *Name::new().push_bytes(path::name(&target));
        let is_pattern = path::is_pattern(name.to_bytes());
        folder = path::parent(&target);
        if name.is_empty() || matches!(rest, [] | [.., b'\\' | b'/']) && !is_pattern {
            folder = target;
        } else if !is_pattern {
            match file::find(&target).next().map(|entry| entry.map(|entry| entry.is_dir())) {
                Some(Err(error)) => return tell_of_folder(ui, dialog, error),
                Some(Ok(true)) => folder = target,
                kind => {
                    if kind.is_none() && extension_start(name.to_bytes()).is_none() {
                        name.push_byte(b'.').push_bytes(self.ticked_format(ui, dialog).extension);
                    }
                    (*FOLDER.get_mut(ui), *self.name.get_mut(ui)) = (folder, name);
                    return dialog.close(ui, OK);
                }
            }
        }
        match self.list(ui, dialog, &folder, is_pattern.then_some(name.to_bytes())) {
            Ok(()) => {
                let offered = *self.name.get(ui);
                show_name(ui, dialog, offered.to_bytes());
            }
            Err(error) => tell_of_folder(ui, dialog, error),
        }
    }

    /// Shows `folder`, with the files that fit `pattern` or else those that may hold a game.
    fn list(&self, ui: &mut Ui, dialog: Dialog, folder: &Path, pattern: Option<&[u8]>) -> file::Result<()> {
        let search = path::join(folder, pattern.unwrap_or(b"*.*"));
        let mut entries = file::find(&search);
        Cursor::wait().show_during(|| {
            let first = entries.next().transpose()?;
            show_folder(ui, dialog, folder);
            for entry in first.map(Ok).into_iter().chain(entries) {
                let entry = entry?;
                let (name, mut line) = (entry.name().to_bytes(), Name::new());
                if entry.is_dir() && !name.starts_with(b".") {
                    line.push_byte(b'[').push_bytes(name).push_byte(b']');
                } else if !entry.is_dir() && (pattern.is_some() || self.may_hold_game(name)) {
                    line.push_bytes(name);
                } else {
                    continue;
                }
                // A file that there is no memory to list can still be typed.
                _ = dialog.list_box(IDC_LIST.0).push(ui, &line);
            }
            Ok(())
        })
    }

    fn may_hold_game(&self, name: &[u8]) -> bool {
        let extension = extension_start(name).and_then(|start| name.get(start..)).unwrap_or_default();
        TEXT_EXTENSIONS.contains(&extension) || self.formats.iter().any(|format| format.extension == extension)
    }

    fn ticked_format(&self, ui: &mut Ui, dialog: Dialog) -> &Format {
        self.formats.get(usize::from(dialog.is_checked(ui, IDC_FORMAT_2.0))).unwrap_or(&self.formats[0])
    }

    /// The name's extension decides the format, so a button only changes that.
    fn choose_format(&self, ui: &mut Ui, dialog: Dialog, id: u16) {
        let Some((_, format)) = FORMAT_BUTTONS.iter().zip(self.formats).find(|(button, _)| button.0 == id) else {
            return;
        };
        dialog.check_radio(ui, IDC_FORMAT_1.0, IDC_FORMAT_2.0, id);
        let mut typed: Path = dialog.item(IDC_NAME.0).text(ui);
        if !matches!(typed.to_bytes(), [] | [.., b'\\' | b':']) {
            let length = extension_start(typed.to_bytes()).map_or(typed.len(), |start| start - 1);
            show_name(ui, dialog, typed.truncate(length).push_byte(b'.').push_bytes(format.extension).to_bytes());
        }
    }

    fn show_typed_format(&self, ui: &mut Ui, dialog: Dialog) {
        let typed: Path = dialog.item(IDC_NAME.0).text(ui);
        let name = typed.to_bytes();
        if extension_start(name).is_some() {
            let is_first = Format::for_file(self.formats, name).extension == self.formats[0].extension;
            dialog.check_radio(ui, IDC_FORMAT_1.0, IDC_FORMAT_2.0, FORMAT_BUTTONS[usize::from(!is_first)].0);
        }
    }
}

/// Makes `folder` the present one, and empties the list but for the ways out of it.
fn show_folder(ui: &mut Ui, dialog: Dialog, folder: &Path) {
    *FOLDER.get_mut(ui) = *folder;
    dialog.item(IDC_FOLDER.0).set_text(ui, &path::join(folder, b""));
    let list = dialog.list_box(IDC_LIST.0);
    list.clear(ui);
    let is_root = path::name(folder).is_empty();
    for line in [c"[..]", c"[A:]", c"[B:]", c"[C:]"].into_iter().skip(is_root.into()) {
        _ = list.push(ui, line);
    }
}

fn show_name(ui: &mut Ui, dialog: Dialog, name: &[u8]) {
    let edit = dialog.edit(IDC_NAME.0);
    edit.set_text(ui, Path::new().push_bytes(name));
    edit.select_all(ui);
}

/// Types the line that is selected in the list. One in brackets is a folder or a drive.
fn copy_selection(ui: &mut Ui, dialog: Dialog) {
    let list = dialog.list_box(IDC_LIST.0);
    let Some(line): Option<Name> = list.selection(ui).and_then(|index| list.item(ui, index)) else { return };
    match line.to_bytes() {
        [b'[', folder @ .., b']'] => show_name(ui, dialog, Name::new().push_bytes(folder).push_byte(b'\\').to_bytes()),
        name => show_name(ui, dialog, name),
    }
}

/// The place after the dot in the last name of `path`, if that has one.
fn extension_start(path: &[u8]) -> Option<usize> {
    let last = path.iter().rposition(|byte| b".\\/".contains(byte))?;
    (path.get(last) == Some(&b'.')).then_some(last + 1)
}

fn tell_of_folder(ui: &mut Ui, dialog: Dialog, error: Error) {
    if error == Error::PathNotFound {
        boxes::tell(ui, Some(*dialog), notice::NO_FOLDER);
    } else {
        boxes::report(ui, *dialog, notice::CANNOT_LIST_FOLDER, Some(fault(error)));
    }
}
