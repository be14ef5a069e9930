//! Windows that are used after their end, and windows that end while Windows is at work on them.

#![no_std]
#![no_main]

use core::cell::Cell;

use win16::{App, Class, Dc, Dialog, DialogMessage, Error, Message, Rect, Result, Text, Ui, Window, sys, system};
use windows_programs::{Report, check, moveable_blocks};

win16::entry!(main);
win16::resource_ids!();

const CHILD: Class = Class::new(c"DestroyChild");
const PLACE: Rect = Rect::new(0, 0, 40, 20);

/// What sets off the trap.
#[derive(Clone, Copy, PartialEq)]
enum Event {
    Create,
    Size,
    Paint,
    LostFocus,
    Destroy,
    Dialog(DialogMessage),
}

/// Destroys a window at the next event of one kind, and at once opens others, which get any memory that it had.
#[derive(Default)]
struct Trap {
    main: Cell<Option<Window>>,
    event: Cell<Option<Event>>,
    /// Without one, it is the window to which the event happens.
    victim: Cell<Option<Window>>,
    gone_at_once: Cell<bool>,
    heirs: Cell<[Option<Window>; 6]>,
    destroy_messages: Cell<u16>,
}

impl Trap {
    fn notice(&self, ui: &mut Ui, window: Window, event: Event) {
        if matches!(event, Event::Destroy | Event::Dialog(DialogMessage::Destroy)) {
            self.destroy_messages.update(|count| count + 1);
        }
        if self.event.get() == Some(event) {
            self.event.set(None);
            let victim = self.victim.get().unwrap_or(window);
            self.victim.set(Some(victim));
            victim.destroy(ui);
            self.gone_at_once.set(!victim.exists());
            self.heirs.set(core::array::from_fn(|_| CHILD.open_child(ui, self.main.get()?, PLACE).ok()));
        }
    }

    /// Whether the victim went at once and is freed later, with so many `Destroy` messages and no harm to its heirs.
    fn survives(&self, ui: &mut Ui, event: Event, victim: Option<Window>, ends: u16, cause: &dyn Fn(&mut Ui)) -> bool {
        self.destroy_messages.set(0);
        self.victim.set(victim);
        self.event.set(Some(event));
        cause(ui);
        ui.pump();
        let freed = self.victim.get().is_some_and(|victim| !is_window(victim));
        let mut passed = self.event.take().is_none() && freed && self.destroy_messages.get() == ends;
        for heir in self.heirs.take() {
            passed &= heir.is_some_and(|heir| heir.client_rect() == PLACE && Some(heir) != self.victim.get());
            heir.inspect(|heir| heir.destroy(ui));
        }
        // A window still exists while it handles its own `Destroy`.
        passed && (self.gone_at_once.take() || event == Event::Destroy)
    }
}

struct Test {
    trap: Trap,
    report: Report,
}

impl App for Test {
    fn message(&self, ui: &mut Ui, window: Window, message: Message) {
        let event = match message {
            Message::Create if self.trap.main.get().is_none() => {
                self.trap.main.set(Some(window));
                return window.post(0).unwrap();
            }
            Message::Posted(_) => return self.run(ui, window).unwrap(),
            Message::Create => Event::Create,
            Message::Size(..) => Event::Size,
            Message::Focus(false) => Event::LostFocus,
            Message::Destroy => Event::Destroy,
            _ => return,
        };
        self.trap.notice(ui, window, event);
    }

    fn paint(&self, ui: &mut Ui, window: Window, _: &Dc, _: Rect) {
        self.trap.notice(ui, window, Event::Paint);
    }

    fn dialog(&self, ui: &mut Ui, dialog: Dialog, message: DialogMessage) {
        self.trap.notice(ui, *dialog, Event::Dialog(message));
    }
}

fn main(ui: &mut Ui) -> Result<()> {
    let test = Test { trap: Trap::default(), report: Report::new(|_, _, _| Ok(())) };
    Class::new(c"Destroy").run(ui, c"Destroy", &test)?;
    test.report.write(ui).unwrap();
    Ok(())
}

fn is_window(window: Window) -> bool {
    // SAFETY: it accepts any handle.
    unsafe { sys::IsWindow(window.as_raw()) != 0 }
}

/// Gives a control input, as the message loop would.
fn send(ui: &mut Ui, control: Window, messages: &[(u16, u16)]) {
    for &(id, word) in messages {
        if control.exists() {
            // SAFETY: the control exists, and the messages carry no pointer.
            ui.lend(|| unsafe { sys::SendMessage(control.as_raw(), id, word, 0x0004_0004) });
        }
    }
}

const CLICK: [(u16, u16); 2] = [(sys::WM_LBUTTONDOWN, sys::MK_LBUTTON), (sys::WM_LBUTTONUP, 0)];

impl Test {
    fn run(&self, ui: &mut Ui, main: Window) -> Result<()> {
        self.stale_handles(ui, main)?;
        // Wine has no such heap.
        let blocks = || (system::version().0 < 3).then(|| moveable_blocks(c"USER.EXE"));
        let before = blocks();
        self.notifications(ui, main)?;
        self.own_windows(ui, main)?;
        self.under_a_modal_dialog(ui, main)?;
        if before.is_some() {
            let after = blocks();
            CHILD.open_child(ui, main, PLACE)?;
            check!(self.report, ui, c"the windows' numbers do not leak", after == before && blocks() > after);
        }
        // The main window goes in the same way, and ends the program.
        self.trap.victim.set(Some(main));
        self.trap.event.set(Some(Event::Create));
        CHILD.open_child(ui, main, PLACE)?;
        check!(self.report, ui, c"the main window, in a child's Create", !main.exists() && !ui.pump());
        Ok(())
    }

    fn stale_handles(&self, ui: &mut Ui, main: Window) -> Result<()> {
        // Wine does not give a handle out again so soon.
        let reused = |old: Window, new: Window| old.as_raw() == new.as_raw() || system::version().0 >= 3;
        let old = CHILD.open_popup(ui, main, c"Old", PLACE)?;
        old.destroy(ui);
        let new = *Dialog::modeless(ui, IDD_FIRST, main)?;
        old.set_text(ui, c"Stale");
        let untouched = new.text::<8>(ui).is_empty() && old.system_menu().append(1, c"Stale").is_err();
        old.destroy(ui);
        let apart = old != new && !old.exists() && new.exists() && old.post(0) == Err(Error::WindowGone);
        check!(self.report, ui, c"a window's handle is given out again", reused(old, new));
        check!(self.report, ui, c"the old window is not the new one", untouched && apart);
        new.destroy(ui);

        let old = Dialog::modeless(ui, IDD_FIRST, main)?;
        let (name, list) = (old.edit(IDC_NAME), old.list_box(IDC_LIST));
        old.close(ui, 0);
        let new = Dialog::modeless(ui, IDD_FIRST, main)?;
        let same = reused(*old, *new) && reused(*name, new.item(IDC_NAME)) && reused(*list, new.item(IDC_LIST));
        name.set_text(ui, c"Stale");
        let untouched = list.push(ui, c"Stale").is_err() && new.item(IDC_NAME).text::<8>(ui).is_empty();
        let apart = old != new && !old.item(IDC_NAME).exists() && !name.has_focus();
        old.close(ui, 0);
        check!(self.report, ui, c"a dialog's handles are given out again", same);
        check!(self.report, ui, c"the old controls are not the new ones", untouched && apart && new.exists());
        check!(self.report, ui, c"a control has no menu", new.item(IDC_NAME).menu().append(1, c"Item").is_err());
        new.close(ui, 0);
        Ok(())
    }

    fn notifications(&self, ui: &mut Ui, main: Window) -> Result<()> {
        let typing: &[_] = &[(sys::WM_CHAR, b'x'.into())];
        for (id, input, message, names) in [
            (IDC_NAME, typing, DialogMessage::TextChanged(IDC_NAME), [c"an edit control", c"its dialog"]),
            (IDC_LIST, &CLICK, DialogMessage::SelectionChanged(IDC_LIST), [c"a list box", c"its dialog"]),
            (win16::OK, &CLICK, DialogMessage::Command(win16::OK), [c"a button", c"its dialog"]),
        ] {
            for (name, whole) in names.into_iter().zip([false, true]) {
                let dialog = Dialog::modeless(ui, IDD_FIRST, main)?;
                dialog.list_box(IDC_LIST).push(ui, c"Item")?;
                let control = dialog.item(id);
                control.focus(ui);
                let victim = Some(if whole { *dialog } else { control });
                let cause = |ui: &mut Ui| send(ui, control, input);
                let passed = self.trap.survives(ui, Event::Dialog(message), victim, whole.into(), &cause);
                self.report.check(ui, name, passed && !control.exists() && Dialog::any_open() != whole);
                dialog.close(ui, 0);
            }
        }
        Ok(())
    }

    fn own_windows(&self, ui: &mut Ui, main: Window) -> Result<()> {
        let Self { trap, report } = self;
        let open = |ui: &mut Ui| CHILD.open_popup(ui, main, c"", Rect::new(80, 80, 240, 160));
        check!(report, ui, c"in Create", trap.survives(ui, Event::Create, None, 1, &|ui| _ = open(ui)));
        let init = Event::Dialog(DialogMessage::Init);
        let passed = trap.survives(ui, init, None, 1, &|ui| _ = Dialog::modeless(ui, IDD_FIRST, main));
        check!(report, ui, c"in Init", passed && !Dialog::any_open());

        let popup = open(ui)?;
        popup.make_icon(ui);
        check!(report, ui, c"a popup makes no icon", !popup.is_icon());
        check!(report, ui, c"in Size", trap.survives(ui, Event::Size, None, 1, &|ui| popup.move_to(ui, PLACE)));
        let popup = open(ui)?;
        check!(report, ui, c"in paint", trap.survives(ui, Event::Paint, Some(popup), 1, &|ui| popup.update(ui)));
        let popup = open(ui)?;
        check!(report, ui, c"in Destroy", trap.survives(ui, Event::Destroy, None, 1, &|ui| popup.destroy(ui)));

        let popup = open(ui)?;
        main.focus(ui);
        let passed = trap.survives(ui, Event::LostFocus, Some(popup), 1, &|ui| popup.focus(ui));
        check!(report, ui, c"on its way to the focus", passed);

        let popup = open(ui)?;
        let (child, dialog) = (CHILD.open_child(ui, popup, PLACE)?, Dialog::modeless(ui, IDD_SECOND, popup)?);
        let passed = trap.survives(ui, Event::Destroy, Some(popup), 3, &|ui| child.destroy(ui));
        check!(report, ui, c"a parent, in its child's Destroy", passed && !dialog.exists() && !Dialog::any_open());
        Ok(())
    }

    fn under_a_modal_dialog(&self, ui: &mut Ui, main: Window) -> Result<()> {
        let (text, child) = (Cell::new(Text::<8>::new()), Cell::new(None));
        let result = Dialog::modal(ui, IDD_FIRST, main, |ui, dialog, message| match message {
            DialogMessage::Init => dialog.post(0).unwrap(),
            DialogMessage::Posted(0) => {
                child.set(CHILD.open_child(ui, *dialog, PLACE).ok());
                send(ui, dialog.item(win16::OK), &CLICK);
            }
            DialogMessage::Posted(_) => {
                check!(
                    self.report,
                    ui,
                    c"a modal loop frees windows",
                    child.get().is_some_and(|child| !is_window(child))
                );
                send(ui, dialog.item(IDC_NAME), &[(sys::WM_CHAR, b'x'.into())]);
            }
            DialogMessage::Command(id) => {
                child.get().unwrap().destroy(ui);
                dialog.item(id).destroy(ui);
                dialog.post(1).unwrap();
            }
            DialogMessage::TextChanged(_) if !dialog.item(win16::OK).exists() => dialog.close(ui, 7),
            DialogMessage::Destroy => {
                text.set(dialog.item(IDC_NAME).text(ui));
                let refused = dialog.post(0).is_err() && dialog.set_timer(1, 55).is_err();
                let childless = CHILD.open_child(ui, *dialog, PLACE) == Err(Error::WindowGone);
                check!(self.report, ui, c"nothing new starts in Destroy", refused && childless);
            }
            _ => {}
        });
        check!(self.report, ui, c"in a modal dialog", result == Ok(7) && *text.get() == *c"x");
        Ok(())
    }
}
