//! The Search menu.

use win16::{Dialog, DialogMessage, Edit, OK, Shared, Text, Ui, Window};

use crate::Outcome;
use crate::ids::*;

/// What the user is looking for.
#[derive(Clone, Copy, Default)]
pub struct Search {
    sought: Text<64>,
    matches_case: bool,
}

impl Search {
    pub fn is_set(&self) -> bool {
        !self.sought.is_empty()
    }

    /// Lets the user change the search, and returns the new one.
    pub fn ask(self, ui: &mut Ui, window: Window) -> win16::Result<Option<Self>> {
        // The dialog's handler is a closure, so it can use this function's variables.
        let answer = Shared::new(None);
        Dialog::modal(ui, IDD_FIND, window, |ui, dialog, message| {
            let field = dialog.edit(IDC_SOUGHT);
            match message {
                DialogMessage::Init => {
                    field.limit(ui, 63);
                    field.set_text(ui, &self.sought);
                    field.select_all(ui);
                    dialog.set_checked(ui, IDC_MATCH_CASE, self.matches_case);
                }
                DialogMessage::Command(OK) => {
                    let search = Self { sought: field.text(ui), matches_case: dialog.is_checked(ui, IDC_MATCH_CASE) };
                    *answer.get_mut(ui) = Some(search).filter(Self::is_set);
                }
                _ => {}
            }
            dialog.close_on_ok_or_cancel(ui, message);
        })?;
        Ok(answer.into_inner())
    }

    /// Selects the first match after the selection.
    pub fn select_next(&self, ui: &mut Ui, text: Edit) -> Outcome {
        // Windows knows the two cases of accented letters too.
        let [upper, lower] =
            if self.matches_case { [self.sought; 2] } else { [self.sought.to_uppercase(), self.sought.to_lowercase()] };
        let matches = |part: &[u8]| {
            let letters = upper.to_bytes().iter().zip(lower.to_bytes());
            part.iter().zip(letters).all(|(byte, (upper, lower))| byte == upper || byte == lower)
        };
        let (from, length) = (text.selection(ui).end, self.sought.len());
        let found = text.with_bytes(ui, |bytes| bytes.get(from..)?.windows(length).position(matches))?;
        let start = from + found.ok_or(c"The rest of the text does not have that.")?;
        text.select(ui, start..start + length);
        Ok(())
    }
}
