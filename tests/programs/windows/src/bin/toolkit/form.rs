//! A popup with every kind of control. It lists what they report in EVENTS.TXT.

use core::fmt::Write;

use win16::control::{Button, ButtonKind, EditStyle, Label, LabelKind, ListStyle, Notification, Placement};
use win16::gdi::{Color, StockBrush};
use win16::wm::{ControlColor, RawMessage, Reply};
use win16::{App, Axis, Class, Edit, ListBox, Message, Place, Rect, Result, ScrollBar, Shared, Text, Ui, Window, file};

use crate::ids::*;

const INVERTED: u16 = 20;

#[derive(Default)]
struct Form(Shared<Text<400>>);

pub fn open(ui: &mut Ui, owner: Window) -> Result<Window> {
    let form =
        Class::new(c"Form").open(ui, c"Form", Place::Popup(owner, Rect::new(95, 60, 545, 260)), Form::default())?;
    let at = |id, left, top, width, height| {
        Placement::new(form.window(), id, Rect::new(left, top, left + width, top + height))
    };
    Edit::create(ui, at(10, 8, 8, 120, 18).border().tab_stop(), EditStyle::PLAIN)?;
    let list =
        ListBox::create(ui, at(11, 8, 36, 120, 50).border().tab_stop(), ListStyle::SORTED | ListStyle::SCROLL_BAR)?;
    [c"Pear", c"Apple", c"Plum"].into_iter().try_for_each(|item| list.push(ui, item).map(drop))?;
    list.select_prefix(ui, c"pl");
    ScrollBar::create(ui, at(12, 8, 100, 120, 14), Axis::Horizontal)?.set_range(ui, 0, 9);
    Button::create(ui, at(13, 144, 8, 136, 106), ButtonKind::GroupBox, c"Buttons")?;
    let kinds = [(ButtonKind::Push, c"Push"), (ButtonKind::CheckBox, c"Check"), (ButtonKind::Radio, c"Radio")];
    for (row, (kind, text)) in (0..).zip(kinds) {
        Button::create(ui, at(14 + row as u16, 152, 28 + 28 * row, 120, 20).tab_stop(), kind, text)?;
    }
    Label::create(ui, at(INVERTED, 296, 8, 140, 12), LabelKind::Right, c"Label")?;
    Label::create(ui, at(21, 296, 28, 140, 20), LabelKind::BlackFrame, c"")?;
    Label::icon(ui, at(22, 296, 60, 0, 0), IDR_MAIN)?;
    Ok(form.window())
}

impl App for Form {
    fn message(&self, ui: &mut Ui, window: Window, message: Message) {
        match message {
            Message::MouseDown(mouse) => {
                window.focus(ui);
                return window.show_caret(Rect::at(mouse.position, win16::Size::new(24, 12)));
            }
            Message::Control(id, Notification::Scroll(request)) => {
                _ = ScrollBar::from(window.child(id)).follow(ui, request, 1, 3)
            }
            Message::Control(..) | Message::Command(_) => {}
            _ => return,
        }
        let events = self.0.get_mut(ui);
        _ = match message {
            Message::Control(id, notification) => write!(events, "{id} {notification:?};"),
            Message::Command(id) => write!(events, "{id};"),
            _ => Ok(()),
        };
        _ = file::replace(c"EVENTS.TXT", |file| file.write_all(events.to_bytes()));
    }

    fn raw_message(&self, _: &mut Ui, _: Window, message: RawMessage) -> Option<Reply> {
        let colors = message.get::<ControlColor>().filter(|colors| colors.control().id() == Some(INVERTED))?;
        colors.dc().set_text_color(Color::WHITE);
        colors.dc().set_background_color(Color::BLACK);
        Some(colors.reply(StockBrush::Black))
    }
}
