//! The Open and Save As dialogs, which Windows 1.x leaves to each program.

use core::cell::Cell;
use core::ffi::CStr;

use crate::control::{Button, ButtonKind, EditStyle, Label, LabelKind, ListStyle, Notification, Placement};
use crate::panel::{self, Units};
use crate::system::Path;
use crate::{
    Answer, App, Buttons, CANCEL, Edit, ListBox, Message, MessageBox, OK, Result, Symbol, Text, Ui, Window, file, path,
};

/// Asks for the name of a file, with lists of the files, folders and drives.
///
/// The user may also type a path, or a pattern to list. The dialog checks the name, and leaves the current drive and
/// folder as they are. It needs about 600 bytes of HEAPSIZE, and a few kilobytes of stack: the build says if STACKSIZE
/// has to grow.
///
/// ```no_run
/// # fn open(ui: &mut win16::Ui, window: win16::Window) -> win16::Result<()> {
/// if let Some(path) = win16::FileDialog::new(c"TXT").open(ui, window)? {
///     let file = win16::file::File::open(&path);
/// }
/// # Ok(()) }
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use = "nothing appears until `open` or `save` is called"]
pub struct FileDialog<'a> {
    extension: &'a CStr,
    title: Option<&'a CStr>,
    start: &'a CStr,
}

impl<'a> FileDialog<'a> {
    /// A dialog that lists the files with `extension`, and adds it to a name that has none.
    pub const fn new(extension: &'a CStr) -> Self {
        Self { extension, title: None, start: c"" }
    }

    /// Sets the caption.
    pub const fn title(self, title: &'a CStr) -> Self {
        Self { title: Some(title), ..self }
    }

    /// Starts in the folder of this file, and not in the current one. Save As also suggests its name.
    pub const fn starting_at(self, path: &'a CStr) -> Self {
        Self { start: path, ..self }
    }

    /// Returns the full path of a file that exists, or `None` if the user cancels.
    pub fn open(self, ui: &mut Ui, owner: Window) -> Result<Option<Path>> {
        self.run(ui, owner, false)
    }

    /// Returns the full path of a file in a folder that exists, or `None` if the user cancels. If the file exists, the
    /// user has agreed to replace it.
    pub fn save(self, ui: &mut Ui, owner: Window) -> Result<Option<Path>> {
        self.run(ui, owner, true)
    }

    fn run(self, ui: &mut Ui, owner: Window, is_saving: bool) -> Result<Option<Path>> {
        let extension = Text::<4>::from(self.extension);
        crate::Error::InvalidArgument.unless(!extension.is_truncated())?;
        let mut current = Path::new();
        current.push_byte(file::current_drive()).push(c":\\");
        let current = folder_on(current.to_bytes()[0]).unwrap_or(current);
        let start = Some(self.start).filter(|start| !start.is_empty()).and_then(|start| locate(&current, start).ok());
        let units = Units::of_screen()?;
        let chooser = Chooser {
            units,
            is_saving,
            extension,
            folder: Cell::new(
                start.as_ref().map(path::parent).filter(|it| require_folder(it).is_ok()).unwrap_or(current),
            ),
            pattern: Cell::new(*Name::from(c"*.").push(&extension)),
            suggestion: *Name::new().push_bytes(start.as_deref().filter(|_| is_saving).map_or(&[], path::name)),
            outcome: Cell::new(Ok(None)),
        };
        let title = self.title.unwrap_or(chooser.title());
        panel::CLASS.run_modal(ui, title, owner, units.size(208, 114), chooser)?.outcome.get()
    }
}

/// A name with its extension.
type Name = Text<13>;

const NAME: u16 = 10;
const FOLDER: u16 = 11;
const FILES: u16 = 12;
const FOLDERS: u16 = 13;

const INVALID: &CStr = c"That is not a valid file name.";

/// Names are kept as DOS has them, and converted for the screen.
struct Chooser {
    units: Units,
    is_saving: bool,
    extension: Text<4>,
    folder: Cell<Path>,
    pattern: Cell<Name>,
    suggestion: Name,
    outcome: Cell<Result<Option<Path>>>,
}

impl App for Chooser {
    fn message(&self, ui: &mut Ui, window: Window, message: Message) {
        match message {
            Message::Create => {
                if let Err(error) = self.fill(ui, window) {
                    self.outcome.set(Err(error));
                    window.close();
                }
            }
            Message::Focus(true) => focus_name(ui, window),
            Message::Control(list @ (FILES | FOLDERS), Notification::SelectionChanged) => {
                self.take_item(ui, window, list)
            }
            Message::Control(FILES | FOLDERS, Notification::DoubleClick) | Message::Command(OK) => {
                if let Err(complaint) = self.accept(ui, window) {
                    MessageBox::new(self.title(), complaint).symbol(Symbol::Exclamation).owner(window).show(ui);
                }
                focus_name(ui, window);
            }
            Message::Command(CANCEL) => window.destroy(ui),
            _ => {}
        }
    }
}

fn focus_name(ui: &mut Ui, window: Window) {
    let name = Edit::from(window.child(NAME));
    name.focus(ui);
    name.select_all(ui);
}

impl Chooser {
    fn title(&self) -> &'static CStr {
        if self.is_saving { c"Save As" } else { c"Open" }
    }

    fn fill(&self, ui: &mut Ui, window: Window) -> Result<()> {
        let at = |id, place| Placement::new(window, id, self.units.rect(place)).starts_group();
        let labels = [
            (0, [4, 6, 40, 8], c"File name:"),
            (FOLDER, [4, 22, 200, 8], c""),
            (0, [4, 36, 68, 8], c"Files:"),
            (0, [80, 36, 68, 8], c"Folders:"),
        ];
        for (id, place, text) in labels {
            Label::create(ui, at(id, place), LabelKind::Left, text)?;
        }
        let name = Edit::create(ui, at(NAME, [48, 4, 156, 12]).border().tab_stop(), EditStyle::AUTO_HORIZONTAL)?;
        name.limit(ui, 80);
        ListBox::create(ui, at(FILES, [4, 46, 68, 64]).border().tab_stop(), ListStyle::SORTED | ListStyle::SCROLL_BAR)?;
        ListBox::create(
            ui,
            at(FOLDERS, [80, 46, 72, 64]).border().tab_stop(),
            ListStyle::SORTED | ListStyle::SCROLL_BAR,
        )?;
        let verb = if self.is_saving { c"Save" } else { c"Open" };
        Button::create(ui, at(OK, [164, 46, 40, 14]).tab_stop(), ButtonKind::DefaultPush, verb)?;
        Button::create(ui, at(CANCEL, [164, 64, 40, 14]).tab_stop(), ButtonKind::Push, c"Cancel")?;
        // If the folder cannot be read, the drives are still there to choose from.
        _ = self.list(ui, window);
        if !self.suggestion.is_empty() {
            name.set_text(ui, &self.suggestion.to_ansi());
        }
        Ok(())
    }

    /// Shows the folder and the pattern, and what is there.
    fn list(&self, ui: &mut Ui, window: Window) -> file::Result<()> {
        const SHOWN: usize = 50;
        let (folder, pattern) = (self.folder.get(), self.pattern.get());
        let (files, folders) = (ListBox::from(window.child(FILES)), ListBox::from(window.child(FOLDERS)));
        let hidden = if folder.len() > SHOWN { folder.len() - SHOWN + 3 } else { 0 };
        let mut shown = Path::from(if hidden > 0 { c"..." } else { c"" });
        window.child(FOLDER).set_text(ui, &shown.push_bytes(&folder.to_bytes()[hidden..]).to_ansi());
        window.child(NAME).set_text(ui, &pattern.to_ansi());
        files.clear(ui);
        folders.clear(ui);
        let mut add = |list: ListBox, [before, after]: [&CStr; 2], name: &[u8]| {
            _ = list.push(ui, &Text::<16>::from(before).push_bytes(name).push(after).to_ansi());
        };
        let listed = file::find(&path::join(&folder, b"*.*")).try_for_each(|entry| {
            entry.map(|entry| {
                if entry.is_dir() && entry.name() != c"." {
                    add(folders, [c"[", c"]"], entry.name().to_bytes());
                }
            })
        });
        let listed = listed.and_then(|()| {
            file::find(&path::join(&folder, pattern.to_bytes())).try_for_each(|entry| {
                entry.map(|entry| {
                    if !entry.is_dir() {
                        add(files, [c"", c""], entry.name().to_bytes());
                    }
                })
            })
        });
        for drive in file::drives() {
            let end = folders.count(ui);
            _ = folders.insert(ui, end, Text::<6>::from(c"[-").push_byte(drive).push(c"-]"));
        }
        listed
    }

    /// Copies the selected item of a list to the name.
    fn take_item(&self, ui: &mut Ui, window: Window, id: u16) {
        let list = ListBox::from(window.child(id));
        let Some(item) = list.selection(ui).and_then(|index| list.item::<16>(ui, index)) else { return };
        let mut name = Text::<16>::new();
        match item.to_bytes() {
            // Drives come last, so a folder may have such a name too.
            &[b'[', b'-', drive, b'-', b']']
                if list.selection(ui) >= list.count(ui).checked_sub(file::drives().count()) =>
            {
                name.push_byte(drive).push_byte(b':')
            }
            [b'[', folder @ .., b']'] => name.push_bytes(folder).push_byte(b'\\'),
            file if file.contains(&b'.') => name.push_bytes(file),
            // The dot keeps the usual extension off.
            file => name.push_bytes(file).push_byte(b'.'),
        };
        window.child(NAME).set_text(ui, &name);
    }

    /// Does what the name asks for: goes to a folder, lists a pattern, or ends the dialog. An error is a complaint.
    fn accept(&self, ui: &mut Ui, window: Window) -> core::result::Result<(), &'static CStr> {
        let typed: Path = window.child(NAME).text(ui).to_uppercase().to_oem();
        let mut target = locate(&self.folder.get(), &typed)?;
        if path::is_pattern(path::name(&target)) {
            require_folder(&path::parent(&target))?;
            self.pattern.set(*Name::new().push_bytes(path::name(&target)));
            return self.enter(ui, window, &path::parent(&target));
        }
        if is_folder(&target).map_err(file::Error::message)? {
            return self.enter(ui, window, &target);
        }
        if typed.to_bytes().trim_ascii().ends_with(b"\\") {
            return Err(file::Error::PathNotFound.message());
        }
        require_folder(&path::parent(&target))?;
        if !path::name(&target).contains(&b'.') {
            target.push_byte(b'.').push_bytes(self.extension.to_uppercase().to_bytes());
        }
        if target.to_bytes().ends_with(b".") {
            target.truncate(target.len() - 1);
        }
        let exists = match file::find(&target).next().transpose().map_err(file::Error::message)? {
            Some(entry) if entry.is_dir() => return self.enter(ui, window, &target),
            Some(entry) if self.is_saving && entry.is_read_only() => return Err(c"The file is read-only."),
            Some(_) => true,
            // A search passes over hidden files.
            None => file::File::open(&target).is_ok(),
        };
        if !exists && !self.is_saving {
            return Err(file::Error::NotFound.message());
        }
        if exists && self.is_saving && !may_replace(ui, window, path::name(&target)) {
            return Ok(());
        }
        self.outcome.set(Ok(Some(target)));
        window.destroy(ui);
        Ok(())
    }

    fn enter(&self, ui: &mut Ui, window: Window, folder: &Path) -> core::result::Result<(), &'static CStr> {
        self.folder.set(*folder);
        self.list(ui, window).map_err(file::Error::message)
    }
}

fn may_replace(ui: &mut Ui, window: Window, name: &[u8]) -> bool {
    let question = Text::<32>::from(c"Replace ").push_bytes(name).push(c"?").to_ansi();
    let asking = MessageBox::new(c"Save As", &question).buttons(Buttons::YesNo).symbol(Symbol::Question);
    asking.default_to_second().owner(window).show(ui) == Answer::Yes
}

/// The current folder of a drive.
fn folder_on(drive: u8) -> file::Result<Path> {
    let mut buffer = [0; 64];
    Ok(*Path::new().push_byte(drive).push(c":\\").push_bytes(file::current_folder(drive, &mut buffer)?))
}

/// The full path that `typed` leads to from `folder`.
fn locate(folder: &Path, typed: &CStr) -> core::result::Result<Path, &'static CStr> {
    let (drive, rest) = path::split_drive(typed.to_bytes());
    let start = match drive.filter(|drive| folder.to_bytes().first() != Some(drive)) {
        Some(drive) if file::drives().all(|known| known != drive) => return Err(c"There is no such drive."),
        Some(drive) => folder_on(drive).map_err(file::Error::message)?,
        None => *folder,
    };
    path::resolve(&start, rest).ok_or(INVALID)
}

fn is_folder(path: &Path) -> file::Result<bool> {
    // A root folder has no entry of its own, but its drive may be empty.
    if path::name(path).is_empty() {
        return file::find(&path::join(path, b"*.*")).next().transpose().map(|_| true);
    }
    Ok(file::find(path).next().transpose()?.is_some_and(|entry| entry.is_dir()))
}

fn require_folder(path: &Path) -> core::result::Result<(), &'static CStr> {
    is_folder(path).and_then(|is| is.then_some(()).ok_or(file::Error::PathNotFound)).map_err(file::Error::message)
}
