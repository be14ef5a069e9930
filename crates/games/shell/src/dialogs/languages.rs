//! The dialog that lists the languages, each under its own name.

use crate::ids::{IDC_LIST, IDD_LANGUAGE, IDD_LOAD, IDD_SAVE, IDD_SETTINGS};
use crate::language::{self, Tag};
use crate::state::Shell;
use crate::{boxes, strings};
use arrayvec::ArrayVec;
use boardgame::files::Stored;
use picture::Art;
use texts::{label, notice};
use win16::glyphs::MAX_ADDED;
use win16::system::path_beside_program;
use win16::{CANCEL, Cursor, Dialog, DialogMessage, OK, Text, Ui, Window, file};

type Languages = ArrayVec<(Tag, Text<48>), { 1 + MAX_ADDED }>;

/// English, and then the files in the order of their tags. One that cannot be read is listed by the name of the file.
fn find_all(languages: &mut Languages) {
    let mut english = Text::new();
    english.push(&strings::in_english(|| strings::label(label::LANGUAGE)));
    languages.push((Tag::ENGLISH, english));
    for entry in file::find(&path_beside_program(c"*.LNG")).flatten() {
        if let Some((tag, b".LNG")) = Tag::split(entry.name().to_bytes())
            && !languages.is_full()
        {
            let name = tag.open().and_then(|mut file| file.name()).unwrap_or_else(|_| entry.name().into());
            languages.insert(1 + languages.iter().skip(1).filter(|(other, _)| *other < tag).count(), (tag, name));
        }
    }
}

/// The language that the player chooses, if any.
fn ask(ui: &mut Ui, window: Window) -> win16::Result<Option<Tag>> {
    const NONE: u16 = 100;
    let mut languages = Languages::new();
    Cursor::wait().show_during(|| find_all(&mut languages));
    let chosen = Dialog::modal(ui, IDD_LANGUAGE.0, window, |ui, dialog, message| {
        let list = dialog.list_box(IDC_LIST.0);
        match message {
            DialogMessage::Init => {
                dialog.center(ui);
                languages.iter().for_each(|(_, name)| _ = list.push(ui, name));
                list.select(ui, languages.iter().position(|(tag, _)| *tag == language::current(ui)));
            }
            DialogMessage::Command(OK) | DialogMessage::DoubleClick(_) => {
                let index = list.selection(ui);
                dialog.close(ui, index.map_or(NONE, |index| index as u16));
            }
            DialogMessage::Command(CANCEL) => dialog.close(ui, NONE),
            _ => {}
        }
    });
    win16::language::forget_names();
    Ok(languages.get(usize::from(chosen?)).map(|(tag, _)| *tag))
}

impl<A: Art<Game: Stored>> Shell<'_, A> {
    #[inline(never)] // Its frame must not lie under the other dialogs.
    pub(super) fn open_languages(&self, ui: &mut Ui, window: Window) -> win16::Result<()> {
        let Some(tag) = ask(ui, window)? else { return Ok(()) };
        if tag != language::current(ui) {
            // They would keep the codes of the old language's glyphs.
            for template in [IDD_SAVE, IDD_LOAD, IDD_SETTINGS] {
                Dialog::find(template.0).inspect(|dialog| dialog.close(ui, CANCEL));
            }
            if !Cursor::wait().show_during(|| language::select(ui, tag, 0)) {
                language::tell_failure(ui, window);
                return Ok(());
            }
            self.state.get_mut(ui).view.lay_out_again();
            window.invalidate_all();
            self.load_menus(ui, window);
            self.show_caption(ui, window);
        }
        let kept = self.state.get(ui).home_folder().and_then(|mut folder| language::remember(&mut folder, tag));
        boxes::report(ui, window, notice::CANNOT_KEEP_LANGUAGE, kept.err());
        Ok(())
    }
}
