//! The File menu: opening and saving, and asking before work is lost.

use core::ffi::CStr;

use win16::file::{self, File};
use win16::system::Path;
use win16::{Answer, Buttons, Edit, FileDialog, GlobalBlock, MessageBox, Symbol, Text, Ui, Window};

use crate::decode::{Losses, decode};
use crate::{Editor, NAME, Outcome, clock, text_of};

const EXTENSION: &CStr = c"TXT";

impl Editor {
    /// The file's name, for the screen.
    pub fn name(&self) -> Text<16> {
        match self.path.get().to_bytes().rsplit(|byte| b"\\:".contains(byte)).next() {
            Some([]) | None => Text::from(c"(untitled)"),
            Some(name) => Text::new().push_bytes(name).to_ansi(),
        }
    }

    pub fn set_path(&self, ui: &mut Ui, window: Window, path: Path) {
        self.path.set(path);
        self.losses.take();
        window.set_text(ui, Text::<32>::from(NAME).push(c" - ").push(&self.name()));
    }

    /// Offers to save any changes, and tells whether the text may go.
    pub fn may_discard(&self, ui: &mut Ui, window: Window) -> Outcome<bool> {
        if !text_of(window).is_modified(ui) {
            return Ok(true);
        }
        match ask(ui, window, [c"Save the changes to ", &self.name(), c"?"], Buttons::YesNoCancel) {
            Answer::Yes => self.save(ui, window),
            answer => Ok(answer == Answer::No),
        }
    }

    pub fn start_afresh(&self, ui: &mut Ui, window: Window) -> Outcome {
        if self.may_discard(ui, window)? {
            text_of(window).set_bytes(ui, b""[..].into())?;
            self.set_path(ui, window, Path::new());
        }
        Ok(())
    }

    pub fn choose_and_open(&self, ui: &mut Ui, window: Window) -> Outcome {
        if self.may_discard(ui, window)?
            && let Some(path) = FileDialog::new(EXTENSION).starting_at(&self.path.get()).open(ui, window)?
        {
            self.open(ui, window, path)?;
        }
        Ok(())
    }

    /// Opens the file that the command line names, or offers to start it.
    pub fn open_argument(&self, ui: &mut Ui, window: Window, argument: Path) -> Outcome {
        let mut path = *Path::new().push_bytes(argument.to_bytes().trim_ascii());
        if path.is_empty() {
            return Ok(());
        }
        path = path.to_ansi().to_uppercase().to_oem();
        if path.to_bytes().iter().rev().take_while(|&&byte| byte != b'\\').all(|&byte| byte != b'.') {
            path.push_byte(b'.').push(EXTENSION);
        }
        if File::open(&path).err() != Some(file::Error::NotFound) {
            return self.open(ui, window, path);
        }
        if ask(ui, window, [c"There is no such file. ", c"Start it", c"?"], Buttons::YesNo) == Answer::Yes {
            self.set_path(ui, window, path);
        }
        Ok(())
    }

    fn open(&self, ui: &mut Ui, window: Window, path: Path) -> Outcome {
        let text = text_of(window);
        let (mut block, losses) = read(&path)?;
        text.set_bytes(ui, block.lock().bytes()).map_err(|_| TOO_LARGE)?;
        self.set_path(ui, window, path);
        self.losses.set(losses);
        // A file that starts with this word is a diary, and gets the time whenever it is opened.
        if text.with_bytes(ui, |bytes| bytes.starts_with(b".LOG"))? {
            text.select(ui, usize::MAX..usize::MAX);
            text.replace_selection(ui, Text::<32>::from(c"\r\n").push(&clock::now()).push(c"\r\n"));
        }
        Ok(())
    }

    /// Tells whether the text was saved, which the user may cancel.
    pub fn save(&self, ui: &mut Ui, window: Window) -> Outcome<bool> {
        let path = self.path.get();
        if path.is_empty() { self.save_as(ui, window) } else { self.write(ui, window, path) }
    }

    pub fn save_as(&self, ui: &mut Ui, window: Window) -> Outcome<bool> {
        let chosen = FileDialog::new(EXTENSION).starting_at(&self.path.get()).save(ui, window)?;
        chosen.map_or(Ok(false), |path| self.write(ui, window, path))
    }

    fn write(&self, ui: &mut Ui, window: Window, path: Path) -> Outcome<bool> {
        let agrees = |warning| ask(ui, window, [warning, c" Save it", c"?"], Buttons::YesNo) == Answer::Yes;
        if path == self.path.get() && !self.losses.get().warnings().all(agrees) {
            return Ok(false);
        }
        let text = text_of(window);
        // `replace` keeps the old file if the disk fills up.
        text.with_bytes(ui, |bytes| file::replace(&path, |file| file.write_all(bytes)))??;
        text.set_modified(ui, false);
        self.set_path(ui, window, path);
        Ok(true)
    }
}

fn ask(ui: &mut Ui, window: Window, [start, middle, end]: [&CStr; 3], buttons: Buttons) -> Answer {
    let question = *Text::<64>::from(start).push(middle).push(end);
    MessageBox::new(NAME, &question).buttons(buttons).symbol(Symbol::Question).owner(window).show(ui)
}

const TOO_LARGE: &CStr = c"The file is too large.";

/// The text of a file. The program's own 64 KB are needed for the control, so it waits in a block of global memory.
fn read(path: &CStr) -> Outcome<(GlobalBlock, Losses)> {
    let mut file = File::open(path)?;
    let mut stored = GlobalBlock::new(u16::try_from(file.size()?).map_err(|_| TOO_LARGE)?.into())?;
    stored.lock().read_exact_from(&mut file)?;

    let (mut text, mut length) = (GlobalBlock::new(Edit::MAX_LENGTH)?, 0);
    let mut locked = text.lock();
    let losses = decode(stored.lock().bytes().iter(), |piece| {
        locked.bytes_mut().write(length, piece).ok_or(TOO_LARGE)?;
        length += piece.len();
        Ok(())
    })?;
    drop(locked);
    text.resize(length)?;
    Ok((text, losses))
}
