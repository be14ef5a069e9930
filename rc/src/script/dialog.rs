//! DIALOG: a style, a count of controls, a rectangle, a menu, a class and a caption, then the controls.

use std::collections::BTreeMap;

use ne_format::ResourceId;
use ne_format::res::Fields;

use super::{Compiler, upper_case};
use crate::files::Span;
use crate::notes::Note;
use crate::{Result, microsoft};

/// `WS_POPUPWINDOW`
const DEFAULT_STYLE: u32 = 0x8088_0000;
const WS_CAPTION: u32 = 0x00C0_0000;

#[derive(Default)]
struct Heading {
    style: u32,
    menu: Option<(ResourceId, Span)>,
    class: Option<ResourceId>,
    caption: Option<(Vec<u8>, Span)>,
}

impl Compiler<'_, '_> {
    pub(super) fn dialog(&mut self) -> Result<Vec<u8>> {
        let start = self.tokens.peek().span;
        let (height, _) = self.tokens.trial(|tokens| microsoft::numbers(tokens, 4));
        let rectangle = self.rectangle()?;
        if height.is_some_and(|height| height.terms > 1) {
            let theirs = "gives the later terms of a dialog's height to its width";
            self.files.note(Note::difference(self.tokens.since(start), theirs, "write the height as one number"));
        }
        let heading = self.dialog_heading()?;
        let (mut controls, mut count, mut ids) = (Vec::new(), 0u8, BTreeMap::new());
        let mut holds_number = false;
        self.block(|this| {
            let start = this.tokens.peek().span;
            let control = this.control()?;
            holds_number = this.check_stale_text(&control, holds_number);
            if control.needs_own_id()
                && let Some(first) = ids.insert(control.id, control.id_span)
            {
                this.note_duplicate(&format!("control id {}", control.id), control.id_span, first);
            }
            let too_many = || this.files.error(start, "a dialog holds at most 255 controls", "split the dialog");
            count = count.checked_add(1).ok_or_else(too_many)?;
            control.write(&mut controls);
            Ok(())
        })?;

        let mut bytes = heading.style.to_le_bytes().to_vec();
        bytes.push(count);
        bytes.words(&rectangle);
        for id in [heading.menu.map(|(menu, _)| menu), heading.class] {
            bytes.id(&id.unwrap_or(ResourceId::Name(String::new())));
        }
        bytes.text(&heading.caption.map(|(text, _)| text).unwrap_or_default());
        bytes.extend(controls);
        Ok(bytes)
    }

    fn dialog_heading(&mut self) -> Result<Heading> {
        let mut heading = Heading { style: DEFAULT_STYLE, ..Heading::default() };
        let mut seen = Vec::new();
        while !self.is_at_begin() {
            let (keyword, span) = (self.tokens.peek().text.to_ascii_uppercase(), self.tokens.peek().span);
            if self.keyword("STYLE") {
                heading.style = self.style(0)?;
            } else if self.keyword("CAPTION") {
                heading.caption = Some((self.text("the caption")?.bytes, span));
                heading.style |= WS_CAPTION;
            } else if self.keyword("CLASS") {
                heading.class = Some(self.class_name("a class's name")?);
            } else if self.keyword("MENU") {
                heading.menu = Some((self.resource_name("a menu's name or number")?, self.tokens.since(span)));
            } else if keyword == "FONT" {
                return self.fail(span, "every dialog of Windows 1.03 uses the system font", "remove this line");
            } else {
                return Err(self.expected("STYLE, CAPTION, MENU, CLASS or BEGIN", "put BEGIN before the controls"));
            }
            if seen.contains(&keyword) {
                self.files.warn(span, format!("this dialog has {keyword} twice, and the last counts"), "keep one");
                if keyword == "MENU" || keyword == "CLASS" {
                    self.files.note(Note::difference(span, "stores 0 for a name that replaces a number", "keep one"));
                }
            } else {
                seen.push(keyword);
            }
        }
        self.wanted.extend(heading.menu.iter().map(|(menu, span)| ((ResourceId::MENU, upper_case(menu)), *span)));
        if let Some((_, span)) = heading.caption.as_ref().filter(|_| heading.style & WS_CAPTION != WS_CAPTION) {
            self.files.warn(*span, "the STYLE that follows takes this caption away", "put STYLE before CAPTION");
        }
        Ok(heading)
    }
}
