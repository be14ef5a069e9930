//! Messages that arrive while a handler is still running.

#![no_std]
#![no_main]

use win16::{
    Answer, Buttons, Class, Dialog, DialogMessage, Error, Message, MessageBox, Rect, Result, SizeKind, Ui, Window, sys,
};
use windows_programs::{Report, check, pump_until};

win16::entry!(main);
win16::resource_ids!();

fn main(ui: &mut Ui) -> Result<()> {
    Report::run(ui, Class::new(c"Reenter"), c"Reenter", |ui, window, report| {
        message_box(ui, window, report)?;
        modal_dialog(ui, window, report)?;
        owners(ui, window, report)?;
        uninvited(ui, window, report);
        destroyed(ui, window, report)
    })
}

fn message_box(ui: &mut Ui, window: Window, report: &Report) -> Result<()> {
    report.paints.set(0);
    report.on_timer.set(|_, window, report| {
        window.invalidate_all();
        if report.paints.get() >= 3 {
            window.kill_timer(1);
            win16::file::File::create(&win16::system::path_beside_program(c"PAINTED.TXT")).unwrap();
        }
    });
    window.set_timer(1, 55)?;
    let answer = MessageBox::new(c"Reenter", c"Has it painted?").buttons(Buttons::YesNo).owner(window).show(ui);
    check!(report, ui, c"a message box gives its answer", answer == Answer::Yes);
    check!(report, ui, c"timers and paints run under it", report.paints.get() >= 3);
    Ok(())
}

fn modal_dialog(ui: &mut Ui, window: Window, report: &Report) -> Result<()> {
    Dialog::modal(ui, IDD_PLAIN, window, |ui, dialog, message| match message {
        DialogMessage::Init => dialog.post(7).unwrap(),
        DialogMessage::Posted(7) => {
            let child = Class::new(c"ReenterChild").open_child(ui, window, Rect::new(0, 0, 9, 9)).unwrap();
            child.move_to(ui, Rect::new(0, 0, 30, 20));
            let expected = Message::Size(win16::Size::new(30, 20), SizeKind::Normal);
            check!(report, ui, c"a size arrives under a dialog", report.size.get() == Some(expected));
            child.destroy(ui);
            dialog.close(ui, 0);
        }
        _ => {}
    })
    .map(drop)
}

/// Tries every way to destroy a modal dialog from under its own loop.
fn owners(ui: &mut Ui, window: Window, report: &Report) -> Result<()> {
    let owner = Dialog::modeless(ui, IDD_PLAIN, window)?;
    let result = Dialog::modal(ui, IDD_PLAIN, owner, |ui, dialog, message| match message {
        DialogMessage::Init => {
            window.close();
            dialog.post(0).unwrap();
        }
        DialogMessage::Posted(_) => {
            owner.close(ui, 0);
            window.destroy(ui);
            check!(report, ui, c"a modal dialog's owners stay", window.exists() && owner.exists() && dialog.exists());
            dialog.destroy(ui);
        }
        _ => {}
    });
    owner.close(ui, 0);
    check!(report, ui, c"destroying it cancels it", result == Ok(win16::CANCEL) && !owner.exists());
    Ok(())
}

/// Has Windows call back from a call that was not lent the token.
fn uninvited(ui: &mut Ui, window: Window, report: &Report) {
    ui.pump();
    report.paints.set(0);
    report.size.set(None);
    window.invalidate_all();
    // SAFETY: the window exists.
    unsafe { sys::UpdateWindow(window.as_raw()) };
    check!(report, ui, c"no handler runs uninvited", report.paints.get() == 0);
    check!(report, ui, c"the paint is made up for", pump_until(ui, || report.paints.get() > 0));
    let expected = Message::Size(window.client_rect().size(), SizeKind::Normal);
    check!(report, ui, c"and so is the size", report.size.get() == Some(expected));
}

fn destroyed(ui: &mut Ui, window: Window, report: &Report) -> Result<()> {
    let (mut gone, mut timers) = (true, true);
    // More rounds than there are timers and dialog slots.
    for _ in 0..20 {
        let dialog = Dialog::modeless(ui, IDD_PLAIN, window)?;
        let button = dialog.item(win16::OK);
        timers &= dialog.set_timer(1, 60_000).is_ok();
        dialog.close(ui, 0);
        dialog.set_text(ui, c"stale");
        gone &= !dialog.exists() && !button.exists() && !Dialog::any_open() && dialog.post(0) == Err(Error::WindowGone);
    }
    check!(report, ui, c"a closed dialog is gone", gone);
    check!(report, ui, c"and so are its timers", timers);
    Ok(())
}
