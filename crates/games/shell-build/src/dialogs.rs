//! Checks that the texts of a compiled script's dialogs fit their controls.

use anyhow::{Context, Result, ensure};
use text_compiler::wrapped_lines;

/// The width and height of a character, in a dialog's units.
const CHARACTER: (usize, usize) = (4, 8);
/// The units across that the system menu's box and the frame take from a caption.
const CAPTION_MARGIN: usize = 24;
/// The same for the frame of a push button, and for the mark or the corner that any other button has before its text.
const PUSH_BUTTON_MARGIN: usize = 4;
const MARK_MARGIN: usize = 12;

const BUTTON: u8 = 0x80;
const STATIC: u8 = 0x82;
const NUMBER_FOLLOWS: u8 = 0xFF;

/// A text, and the characters and lines that there is room for.
struct Label<'a> {
    text: &'a [u8],
    width: usize,
    lines: usize,
}

pub fn check_texts_fit(script: &rc::Compiled) -> Result<()> {
    let path = script.files[0].display();
    for dialog in script.resources.iter().filter(|resource| resource.kind.type_name() == "DIALOG") {
        let labels = labels(&mut Reader(&dialog.data)).with_context(|| format!("{path}: cannot read a dialog"))?;
        for Label { text, width, lines } in labels.into_iter().filter(|label| !label.text.is_empty()) {
            ensure!(
                wrapped_lines(text, width).is_some_and(|needed| needed <= lines),
                "{path}: \"{}\" does not fit its place in a dialog, which is {width} characters wide and {lines} high\n\
                 Shorten the text, or enlarge the control.",
                String::from_iter(text.iter().copied().map(char::from))
            );
        }
    }
    Ok(())
}

/// The caption of a dialog's template, and the texts of its controls.
fn labels<'a>(template: &mut Reader<'a>) -> Option<Vec<Label<'a>>> {
    let (_style, count) = (template.take(4)?, template.take(1)?[0]);
    let (width, _) = template.size()?;
    let (_menu, _class, text) = (template.name()?, template.text()?, template.text()?);
    let mut labels = vec![Label { text, width: width.saturating_sub(CAPTION_MARGIN) / CHARACTER.0, lines: 1 }];
    for _ in 0..count {
        let (width, height) = template.size()?;
        let (_id, style) = (template.take(2)?, template.take(4)?);
        let class = if *template.0.first()? >= BUTTON { template.take(1)? } else { template.text()? };
        let (text, _extra) = (template.name()?, template.take(1)?);
        let (margin, lines) = match (class, style[0] & 0x0F) {
            ([STATIC], 0..=2) => (0, height / CHARACTER.1),
            ([BUTTON], 0 | 1) => (PUSH_BUTTON_MARGIN, 1),
            ([BUTTON], _) => (MARK_MARGIN, 1),
            _ => continue,
        };
        labels.push(Label { text, width: width.saturating_sub(margin) / CHARACTER.0, lines });
    }
    Some(labels)
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    /// The width and height of a rectangle.
    fn size(&mut self) -> Option<(usize, usize)> {
        let [_, _, width, height] = self.take(8)?.as_chunks().0 else { return None };
        Some((u16::from_le_bytes(*width).into(), u16::from_le_bytes(*height).into()))
    }

    /// The bytes up to a zero.
    fn text(&mut self) -> Option<&'a [u8]> {
        let length = self.0.iter().position(|&byte| byte == 0)?;
        Some(&self.take(length + 1)?[..length])
    }

    /// A text, or nothing for a resource's number.
    fn name(&mut self) -> Option<&'a [u8]> {
        if *self.0.first()? == NUMBER_FOLLOWS { self.take(3).map(|_| &[][..]) } else { self.text() }
    }
}
