//! MENU. An item is a byte of flags, an id unless it is a popup, and text; a popup's items follow it.

use std::collections::BTreeMap;

use ne_format::res::Fields;

use super::Compiler;
use super::text::Text;
use crate::files::Span;
use crate::lexer::ALIGN_RIGHT;
use crate::{Result, limits};

const INACTIVE: u8 = 0x02;
const POPUP: u8 = 0x10;
const LAST: u8 = 0x80;
const OPTIONS: [(&str, u8); 5] =
    [("GRAYED", 0x01), ("INACTIVE", INACTIVE), ("CHECKED", 0x08), ("MENUBARBREAK", 0x20), ("MENUBREAK", 0x40)];

#[derive(Default)]
struct Menu {
    bytes: Vec<u8>,
    ids: BTreeMap<u16, Span>,
    /// The first letters on the menu bar, in upper case.
    initials: Vec<u8>,
}

impl Compiler<'_, '_> {
    pub(super) fn menu(&mut self) -> Result<Vec<u8>> {
        let mut menu = Menu::default();
        self.menu_items(&mut menu, 0)?;
        Ok(menu.bytes)
    }

    /// `depth` is 0 for the menu bar.
    fn menu_items(&mut self, menu: &mut Menu, depth: usize) -> Result<()> {
        let mut last = None;
        let begin = self.block(|this| {
            last = Some(menu.bytes.len());
            let keyword = this.tokens.peek().span;
            if this.keyword("MENUITEM") {
                this.menu_item(menu, depth == 0)
            } else if !this.keyword("POPUP") {
                let remedy = "an item's options are CHECKED, GRAYED, INACTIVE, MENUBREAK and MENUBARBREAK";
                Err(this.expected("MENUITEM, POPUP or END", remedy))
            } else {
                this.popup(menu, depth, keyword)
            }
        })?;
        let Some(last) = last else { return self.fail(begin, "a menu cannot be empty", "add a MENUITEM") };
        menu.bytes[last] |= LAST;
        Ok(())
    }

    fn popup(&mut self, menu: &mut Menu, depth: usize, keyword: Span) -> Result<()> {
        let title = self.label("the popup's title")?;
        let remedy = "move it to the menu bar, or list its items here after a separator";
        match depth {
            0 => self.check_title(menu, &title),
            limits::NESTING => {
                return self.fail(keyword, format!("popups are nested past the limit of {depth}"), remedy);
            }
            _ => self.files.flaw(
                keyword,
                "Windows 1.03 has no nested popups: it would show this one as a dead item",
                remedy,
            ),
        }
        menu.bytes.push(POPUP | self.menu_options());
        menu.bytes.text(&title.bytes);
        self.menu_items(menu, depth + 1)
    }

    fn menu_item(&mut self, menu: &mut Menu, is_bar: bool) -> Result<()> {
        if self.keyword("SEPARATOR") {
            menu.bytes.extend([0; 4]);
            return Ok(());
        }
        let text = self.label("the item's text, or SEPARATOR")?;
        if is_bar {
            self.check_title(menu, &text);
        }
        let (id, span) = self.word("the item's id")?;
        let flags = self.menu_options();
        let sends_command = id != 0 && flags & INACTIVE == 0;
        if sends_command && let Some(first) = menu.ids.insert(id, span) {
            self.note_duplicate(&format!("menu id {id}"), span, first);
        }
        menu.bytes.push(flags);
        menu.bytes.words(&[id]);
        menu.bytes.text(&text.bytes);
        Ok(())
    }

    pub(super) fn is_at_menu_option(&self) -> bool {
        OPTIONS.iter().any(|(option, _)| self.tokens.peek().is(option))
    }

    fn menu_options(&mut self) -> u8 {
        let mut flags = 0;
        while let Some(flag) = self.tokens.take_from(&OPTIONS) {
            flags |= flag;
            self.tokens.take_if("|");
            self.comma();
        }
        flags
    }

    fn check_title(&mut self, menu: &mut Menu, title: &Text) {
        let span = title.span;
        match title.bytes.first().map(u8::to_ascii_uppercase) {
            Some(ALIGN_RIGHT) => self.files.warn(span, "Windows 1.03 does not show this title", r"remove the `\a`"),
            Some(initial) if initial.is_ascii_alphanumeric() && menu.initials.contains(&initial) => {
                let message = format!("Alt+{} also stands for an earlier title", char::from(initial));
                self.files.warn(span, message, "start each title on the menu bar with a letter of its own");
            }
            initial => menu.initials.extend(initial.filter(u8::is_ascii_alphanumeric)),
        }
    }
}
