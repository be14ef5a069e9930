//! The File menu: opening, saving and printing.

use win16::gdi::{Mapping, Rop};
use win16::print::{self, Printer};
use win16::system::Path;
use win16::{Answer, Buttons, FileDialog, MessageBox, Symbol, Text, Ui, Window};

use crate::{NAME, Outcome, Sketch, msp};

impl Sketch {
    /// The picture's name, for the screen.
    fn name(&self) -> Text<16> {
        let path = self.path.get();
        let start = path.to_bytes().iter().rposition(|byte| b"\\:".contains(byte)).map_or(0, |end| end + 1);
        if path.is_empty() { c"(untitled)".into() } else { Text::new().push_bytes(&path.to_bytes()[start..]).to_ansi() }
    }

    /// Notes that the picture is now the same as this file.
    pub fn set_path(&self, ui: &mut Ui, window: Window, path: Path) {
        self.path.set(path);
        self.is_modified.set(false);
        window.set_text(ui, Text::<32>::from(NAME).push(c" - ").push(&self.name()));
    }

    /// Offers to save any changes, and tells whether the picture may go.
    pub fn may_discard(&self, ui: &mut Ui, window: Window) -> Outcome<bool> {
        if !self.is_modified.get() {
            return Ok(true);
        }
        let question = *Text::<40>::from(c"Save ").push(&self.name()).push(c" first?");
        let asking = MessageBox::new(NAME, &question).buttons(Buttons::YesNoCancel).symbol(Symbol::Question);
        match asking.owner(window).show(ui) {
            Answer::Yes => self.save(ui, window, false),
            answer => Ok(answer == Answer::No),
        }
    }

    pub fn choose_and_open(&self, ui: &mut Ui, window: Window) -> Outcome {
        if !self.may_discard(ui, window)? {
            return Ok(());
        }
        let chosen = FileDialog::new(msp::EXTENSION).starting_at(&self.path.get()).open(ui, window)?;
        chosen.map_or(Ok(()), |path| self.open(ui, window, path))
    }

    pub fn open(&self, ui: &mut Ui, window: Window, path: Path) -> Outcome {
        *self.picture.get_mut(ui) = msp::read(&path)?;
        self.select(window, None);
        self.set_path(ui, window, path);
        self.fit_scroll_bars(ui, window);
        Ok(())
    }

    /// Tells whether the picture was saved, which the user may cancel.
    pub fn save(&self, ui: &mut Ui, window: Window, under_new_name: bool) -> Outcome<bool> {
        let mut path = self.path.get();
        if under_new_name || path.is_empty() {
            let Some(chosen) = FileDialog::new(msp::EXTENSION).starting_at(&path).save(ui, window)? else {
                return Ok(false);
            };
            path = chosen;
        }
        let picture = self.picture.get(ui);
        msp::write(&path, picture, picture.pixels.pixels_per_inch())?;
        self.set_path(ui, window, path);
        Ok(true)
    }

    /// Prints the picture as large as it is on the screen.
    pub fn print(&self, ui: &mut Ui, window: Window) -> print::Result<()> {
        let printed = Printer::chosen()?.print(ui, window, &self.name(), |ui, job| {
            job.page(ui, |ui, dc| {
                let picture = self.picture.get(ui);
                // An inch of the screen's pixels becomes an inch of the printer's dots.
                dc.set_mapping(Mapping::Stretched {
                    units: picture.pixels.pixels_per_inch(),
                    pixels: dc.pixels_per_inch(),
                });
                if let Some(part) = dc.clip_bounds().inflate(1, 1).intersection(picture.bounds()) {
                    dc.stretch(part, &picture.pixels, part, Rop::COPY);
                }
            })
        });
        // The user who cancelled needs no message.
        printed.or_else(|error| if error == print::Error::Cancelled { Ok(()) } else { Err(error) })
    }
}
