//! Dialog controls and menus, driven by the program itself.

#![no_std]
#![no_main]

use core::hint::black_box;

use win16::{Class, Dialog, DialogMessage, Error, Result, Text, Ui, Window, sys};
use windows_programs::{Report, check};

win16::entry!(main);
win16::resource_ids!();

fn main(ui: &mut Ui) -> Result<()> {
    Report::run(ui, Class::new(c"Controls").menu(IDM_MAIN), c"Controls", |ui, window, report| {
        let dialog = Dialog::modeless(ui, IDD_CONTROLS, window)?;
        check!(report, ui, c"a modeless dialog opens once", Dialog::modeless(ui, IDD_CONTROLS, window) == Ok(dialog));
        controls(ui, dialog, report)?;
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

fn menus(ui: &mut Ui, window: Window, report: &Report) -> Result<()> {
    // SAFETY: the window exists.
    let (bar, system) = unsafe { (sys::GetMenu(window.as_raw()), sys::GetSystemMenu(window.as_raw(), sys::FALSE)) };
    let text = |menu, id| {
        let mut bytes = [0; 16];
        // SAFETY: the menu exists, and the buffer has the stated room.
        unsafe { sys::GetMenuString(menu, id, bytes.as_mut_slice().into(), 15, sys::MF_BYCOMMAND) };
        *Text::<16>::new().push_bytes(&bytes)
    };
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
