//! Dialog controls and menus, driven by the program itself.

#![no_std]
#![no_main]

use core::ffi::CStr;
use core::hint::black_box;

use win16::gdi::{Align, Bitmap, Color, MemoryDc, PatternOp};
use win16::{Class, Dc, Dialog, DialogMessage, Error, MessageBox, Point, Rect, Result, Text, Ui, Window, sys, system};
use windows_programs::{Report, check};

win16::entry!(main);
win16::resource_ids!();

fn main(ui: &mut Ui) -> Result<()> {
    Report::run(ui, Class::new(c"Controls").menu(IDM_MAIN), c"Controls", |ui, window, report| {
        let dialog = Dialog::modeless(ui, IDD_CONTROLS, window)?;
        check!(report, ui, c"a modeless dialog opens once", Dialog::modeless(ui, IDD_CONTROLS, window) == Ok(dialog));
        controls(ui, dialog, report)?;
        literals(ui, window, dialog, report)?;
        dialog.close(ui, 0);
        check!(
            report,
            ui,
            c"a missing dialog is an error",
            Dialog::show(ui, black_box(99), window) == Err(Error::MissingResource)
        );

        let result = Dialog::modal(ui, IDD_CONTROLS, window, |ui, dialog, message| match message {
            DialogMessage::Init => {
                dialog.item(IDC_TWO).focus(ui);
                dialog.post(0).unwrap();
            }
            DialogMessage::Posted(_) => {
                check!(report, ui, c"Init can choose the focus", dialog.item(IDC_TWO).has_focus());
                Window::close(*dialog);
            }
            _ => dialog.close_on_ok_or_cancel(ui, message),
        });
        check!(report, ui, c"Close means Cancel", result == Ok(win16::CANCEL));
        menus(ui, window, report)
    })
}

fn controls(ui: &mut Ui, dialog: Dialog, report: &Report) -> Result<()> {
    let name = dialog.edit(IDC_NAME);
    check!(report, ui, c"the first control has focus", name.has_focus());
    name.set_text(ui, c"abcdefgh");
    check!(report, ui, c"edit text", *name.text::<9>(ui) == *c"abcdefgh");
    check!(report, ui, c"edit text is cut to fit", *name.text::<4>(ui) == *c"abc");

    let list = dialog.list_box(IDC_LIST);
    list.push(ui, c"pear")?;
    check!(report, ui, c"a list sorts", list.push(ui, c"apple") == Ok(0) && list.count(ui) == 2);
    check!(report, ui, c"list text", list.item::<5>(ui, 1) == Some(c"pear".into()));
    check!(report, ui, c"list text must fit", list.item::<4>(ui, 1).is_none() && list.item::<9>(ui, 2).is_none());
    list.select(ui, Some(1));
    let selected = list.selection(ui);
    list.select(ui, Some(2));
    check!(report, ui, c"list selection", selected == Some(1) && list.selection(ui).is_none());
    list.remove(ui, 0);
    let left = list.count(ui);
    list.clear(ui);
    check!(report, ui, c"list removal", left == 1 && list.count(ui) == 0);
    let wrong = dialog.list_box(IDC_NAME);
    check!(report, ui, c"an edit control is no list", wrong.push(ui, c"x").is_err() && wrong.count(ui) == 0);

    let before = dialog.is_checked(ui, IDC_CHECK);
    dialog.set_checked(ui, IDC_CHECK, true);
    check!(report, ui, c"check box", !before && dialog.is_checked(ui, IDC_CHECK));
    dialog.check_radio(ui, IDC_ONE, IDC_TWO, IDC_ONE);
    dialog.check_radio(ui, IDC_ONE, IDC_TWO, IDC_TWO);
    check!(report, ui, c"radio buttons", dialog.checked_radio(ui, IDC_ONE, IDC_TWO) == Some(IDC_TWO));
    Ok(())
}

fn literals(ui: &mut Ui, window: Window, dialog: Dialog, report: &Report) -> Result<()> {
    // A user can type these two characters, whose bytes are also the UTF-8 of one.
    let typed = *Text::<8>::new().push_bytes(b"\xC3\xA9");
    for (name, text, ansi) in [
        (c"a UTF-8 literal is converted", c"café→", b"caf\xE9?".as_slice()),
        (c"an ANSI literal stays", c"caf\xE9", b"caf\xE9"),
        (c"a user's text stays", &typed, b"\xC3\xA9"),
    ] {
        let expected = *Text::<8>::new().push_bytes(ansi);
        let (edit, list) = (dialog.edit(IDC_NAME), dialog.list_box(IDC_LIST));
        edit.set_text(ui, text);
        list.clear(ui);
        list.push(ui, text)?;
        let popup = Class::new(c"ControlsPopup").open_popup(ui, window, text, Rect::new(300, 40, 500, 120))?;
        window.menu().set_text(IDM_FIRST, text)?;
        window.menu().append(103, text)?;
        system::set_profile_text(c"Controls", c"Text", text)?;
        // SAFETY: the window exists.
        let bar = unsafe { sys::GetMenu(window.as_raw()) };
        let shown = [
            Text::from(text),
            edit.text(ui),
            list.item(ui, 0).unwrap_or_default(),
            popup.text(ui),
            menu_text(bar, IDM_FIRST),
            menu_text(bar, 103),
            system::profile_text(c"Controls", c"Text", c""),
            system::profile_text(c"Controls", c"None", text),
        ];
        check!(report, ui, c"what is drawn agrees", drawn(text)? == drawn(&expected)? && drawn(text)? != drawn(c"x")?);
        report.check(ui, name, shown == [expected; 8]);
        window.menu().remove(103)?;
        popup.destroy(ui);
    }
    // Only a picture can tell what a box of Windows 1.03 says.
    if system::version().0 < 3 {
        MessageBox::new(c"Größe", c"Déjà vu, 5 €").owner(window).show(ui);
    }
    Ok(())
}

/// The size of `text`, and a sum over the pixels that each way to draw it gives.
fn drawn(text: &CStr) -> Result<(win16::Size, [u16; 2])> {
    let area = Rect::new(0, 0, 64, 12);
    let dc = MemoryDc::new(Bitmap::monochrome(area.size())?)?;
    let sum = |draw: &dyn Fn(&Dc)| {
        dc.pattern(area, PatternOp::WHITE);
        draw(&dc);
        let is_black = |&index: &u16| dc.pixel(Point::new(index as i16 % 64, index as i16 / 64)) != Some(Color::WHITE);
        (0..64 * 12).filter(is_black).fold(0, u16::wrapping_add)
    };
    Ok((dc.text_size(text), [sum(&|dc| dc.text(area.origin(), text)), sum(&|dc| dc.text_in(area, text, Align::Left))]))
}

fn menu_text<const N: usize>(menu: sys::HMENU, id: u16) -> Text<N> {
    let mut bytes = [0; 16];
    // SAFETY: the menu exists, and the buffer has the stated room.
    unsafe { sys::GetMenuString(menu, id, bytes.as_mut_slice().into(), 15, sys::MF_BYCOMMAND) };
    *Text::new().push_bytes(&bytes)
}

fn menus(ui: &mut Ui, window: Window, report: &Report) -> Result<()> {
    // SAFETY: the window exists.
    let (bar, system) = unsafe { (sys::GetMenu(window.as_raw()), sys::GetSystemMenu(window.as_raw(), sys::FALSE)) };
    let text = menu_text::<16>;
    // SAFETY: the menu exists.
    let was_checked = |id| unsafe { sys::CheckMenuItem(bar, id, sys::MF_UNCHECKED) != 0 };

    window.menu().check(IDM_FIRST, true);
    window.menu().check_one(IDM_FIRST, IDM_SECOND, IDM_SECOND);
    check!(report, ui, c"menu ticks", !was_checked(IDM_FIRST) && was_checked(IDM_SECOND));
    window.menu().set_text(IDM_FIRST, c"Renamed")?;
    window.menu().remove(IDM_SECOND)?;
    check!(report, ui, c"menu changes", *text(bar, IDM_FIRST) == *c"Renamed" && text(bar, IDM_SECOND).is_empty());
    window.system_menu().append_separator()?;
    window.system_menu().append(105, c"About...")?;
    check!(report, ui, c"system menu", *text(system, 105) == *c"About...");
    Ok(())
}
