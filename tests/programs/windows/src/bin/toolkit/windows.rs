//! Windows with a state of their own, replies, raw handles and WIN.INI.

use core::cell::Cell;
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};

use win16::wm::{self, Custom, CustomId, RawMessage, Reply};
use win16::{App, Axis, Class, Message, Place, Point, Rect, Result, Scroll, Style, Text, Ui, Window};
use win16::{Dialog, DialogMessage, file, sys, system};
use windows_programs::{Report, check};

use crate::ids::*;

const ADD: CustomId = CustomId::private(0);
const DIE: CustomId = CustomId::private(1);

static DROPPED: AtomicU8 = AtomicU8::new(0);

#[derive(Default)]
struct Counter {
    total: Cell<u32>,
    was_created: Cell<bool>,
    moved_to: Cell<Point>,
    scroll: Cell<Option<Message>>,
    dialog: Cell<Option<DialogMessage>>,
}

impl Drop for Counter {
    fn drop(&mut self) {
        DROPPED.store(DROPPED.load(Relaxed) + 1, Relaxed);
    }
}

impl App for Counter {
    fn message(&self, _: &mut Ui, _: Window, message: Message) {
        match message {
            Message::Create => self.was_created.set(true),
            Message::Scroll(..) => self.scroll.set(Some(message)),
            _ => {}
        }
    }

    fn dialog(&self, _: &mut Ui, _: Dialog, message: DialogMessage) {
        self.dialog.set(Some(message));
    }

    fn raw_message(&self, ui: &mut Ui, window: Window, message: RawMessage) -> Option<Reply> {
        if let Some(moved) = message.get::<wm::Move>() {
            self.moved_to.set(moved.0);
        }
        let custom = message.get::<Custom>()?;
        if custom.id == DIE {
            window.destroy(ui);
            ui.pump();
            return Some(custom.reply(DROPPED.load(Relaxed).into()));
        }
        self.total.set(self.total.get() + custom.long);
        Some(custom.reply(self.total.get()))
    }
}

struct Other;

impl App for Other {}

pub fn check(ui: &mut Ui, window: Window, report: &Report) -> Result<()> {
    let class = Class::new(c"Counter").with_style(Style::BORDER | Style::VERTICAL_SCROLL);
    let child = |ui: &mut Ui, left| {
        class.open(ui, c"", Place::Child(window, Rect::new(left, 8, left + 80, 80)), Counter::default())
    };
    let (first, second) = (child(ui, 8)?, child(ui, 100)?.window());
    let add = |ui: &mut Ui, window, long| Custom { id: ADD, word: 0, long }.send(ui, window);
    let totals = [add(ui, first.window(), 70_000)?, add(ui, second, 1)?, add(ui, first.window(), 2)?];
    check!(report, ui, c"each window has its state", totals == [70_000, 1, 70_002] && first.was_created.get());
    check!(
        report,
        ui,
        c"a state is found by its type",
        second.state::<Other>().is_none() && second.state::<Counter>().is_some_and(|it| it.total.get() == 1)
    );
    check!(
        report,
        ui,
        c"relatives",
        second.parent() == Some(window) && second.top_level() == window && window.parent().is_none()
    );

    let bar = first.window().scroll_bar(Axis::Vertical);
    bar.set_range(ui, -5, 20);
    bar.set_position(ui, 18);
    let moves = [Scroll::PageForward, Scroll::LineBack, Scroll::Start].map(|request| bar.follow(ui, request, 1, 10));
    check!(report, ui, c"a scroll bar keeps to its range", moves == [2, -1, -24] && bar.range(ui) == (-5, 20));
    // SAFETY: the window exists, and the message carries no pointer.
    ui.lend(|| unsafe { sys::SendMessage(first.window().as_raw(), sys::WM_VSCROLL, sys::SB_THUMBPOSITION, 7) });
    check!(
        report,
        ui,
        c"its requests are typed",
        first.scroll.get() == Some(Message::Scroll(Axis::Vertical, Scroll::Drop(7)))
    );
    // SAFETY: the crate made the window.
    let (same, foreign) = unsafe { (Window::from_raw(second.as_raw()), Window::from_raw(sys::HWND::NULL)) };
    check!(report, ui, c"a raw handle comes back", same == Ok(second) && foreign.is_err());

    let dropped_inside = Custom { id: DIE, word: 0, long: 0 }.send(ui, second)?;
    check!(report, ui, c"a state outlives its handler", (dropped_inside, DROPPED.load(Relaxed)) == (0, 1));
    first.window().destroy(ui);
    check!(
        report,
        ui,
        c"and its last holder",
        DROPPED.load(Relaxed) == 1 && first.total.get() == 70_002 && add(ui, first.window(), 1).is_err()
    );
    drop(first);

    let popup = class.menu(IDR_MAIN).open(
        ui,
        c"Popup",
        Place::Popup(window, Rect::new(40, 60, 240, 160)),
        Counter::default(),
    )?;
    popup.window().move_to(ui, Rect::new(80, 70, 280, 170));
    check!(
        report,
        ui,
        c"other messages arrive",
        popup.moved_to.get() != Point::default() && popup.window().is_visible()
    );
    let shared = CustomId::register(c"Toolkit.Add")?;
    Custom { id: shared, word: 0, long: 5 }.broadcast(ui)?;
    check!(report, ui, c"a broadcast", popup.total.get() == 5 && shared == CustomId::register(c"Toolkit.Add")?);
    let menu = popup.window().menu();
    menu.append_popup(c"Two", &[(201, c"Second")])?;
    menu.append_to(1, 202, c"Third")?;
    let texts = [101, 201, 202].map(|id| menu.text::<8>(id));
    check!(
        report,
        ui,
        c"menus are built",
        texts == [c"First", c"Second", c"Third"].map(Text::from) && menu.append_to(2, 203, c"None").is_err()
    );
    // Wine's menus have no heap that could fill.
    if system::version().0 < 3 {
        let is_kept = [0, 1].into_iter().all(|spare| {
            !with_full_menu_heap(spare, || popup.window().load_menu_titles(ui, IDR_MAIN))
                && menu.text::<8>(202) == texts[2]
        });
        let is_replaced = popup.window().load_menu_titles(ui, IDR_MAIN) && menu.load_items(IDR_MAIN, 0);
        let has_new_items = [101, 202].map(|id| menu.text::<8>(id)) == [texts[0], Text::new()];
        check!(report, ui, c"menus stay if there is no room for new ones", is_kept);
        check!(report, ui, c"and are replaced if there is", is_replaced && has_new_items);
    }
    let dialog = Dialog::modeless(ui, IDD_SLIDER, popup.window())?;
    let bar = dialog.scroll_bar_item(IDC_SLIDER);
    bar.set_range(ui, 0, 50);
    bar.set_position(ui, 0);
    let slider = u32::from(bar.window().as_raw().0);
    // SAFETY: the dialog exists, and the message names its scroll bar.
    ui.lend(|| unsafe { sys::SendMessage(dialog.as_raw(), sys::WM_HSCROLL, sys::SB_PAGEDOWN, slider << 16) });
    check!(
        report,
        ui,
        c"a dialog reports to its owner",
        popup.dialog.get() == Some(DialogMessage::Scrolled(IDC_SLIDER))
    );
    check!(report, ui, c"and moves its scroll bar", bar.position(ui) == 5);
    popup.window().destroy(ui);
    drop(popup);
    check!(report, ui, c"all states are dropped", DROPPED.load(Relaxed) == 3);

    system::set_profile_number(c"Toolkit", c"Width", 640)?;
    system::set_profile_text(c"Toolkit", c"Name", c"x")?;
    system::announce_profile_change(ui, c"Toolkit");
    let mut keys = Text::<20>::new();
    system::profile_keys::<8>(c"Toolkit")?.for_each(|key| _ = keys.push(&key));
    check!(
        report,
        ui,
        c"WIN.INI's keys",
        &*keys == c"WidthName" && system::profile_number(c"Toolkit", c"Width", 0) == 640
    );
    let word = Text::<8>::from(c"é-x");
    // Wine knows the cases only of ASCII.
    if system::version().0 < 3 {
        check!(
            report,
            ui,
            c"upper case",
            &*word.to_uppercase() == c"\xC9-X" && word.to_uppercase().to_lowercase() == word
        );
    }
    check!(report, ui, c"character sets", &*word.to_oem() == c"\x82-x" && word.to_oem().to_ansi() == word);

    let write = |bytes: &[u8], end| file::replace(c"KEPT.TXT", |file| file.write_all(bytes).and(end));
    let outcomes = [write(b"a", Ok(())), write(b"bb", Ok(())), write(b"ccc", Err(file::Error::DiskFull))];
    let size = file::File::open(c"KEPT.TXT").and_then(|mut file| file.size());
    check!(
        report,
        ui,
        c"a failed save keeps the file",
        outcomes == [Ok(()), Ok(()), Err(file::Error::DiskFull)] && size == Ok(2) && file::find(c"*.$$$").count() == 0
    );
    check!(
        report,
        ui,
        c"drives",
        file::drives().any(|drive| drive == file::current_drive())
            && file::drives().all(|drive| drive != b'Q')
            && file::File::open(c"KEPT.TXT").is_ok()
    );
    Ok(())
}

/// Runs `work` while Windows has room for only so many `spare` menus.
fn with_full_menu_heap(spare: usize, work: impl FnOnce() -> bool) -> bool {
    let (mut text, mut menus) = ([b'x'; 1025], [sys::HMENU::NULL; 512]);
    // SAFETY: each text ends in NUL, and each menu is destroyed once.
    unsafe {
        let (ballast, reserved) = (sys::CreateMenu(), sys::CreateMenu());
        for length in [1024, 128] {
            text[length] = 0;
            while sys::ChangeMenu(ballast, 0, text[..].into(), 1, sys::MF_APPEND) != 0 {}
        }
        for menu in &mut menus {
            *menu = sys::CreateMenu();
            if menu.is_null() {
                break;
            }
        }
        if spare > 0 {
            sys::DestroyMenu(reserved);
        }
        let result = work();
        let rest =
            menus.into_iter().filter(|menu| !menu.is_null()).chain([ballast]).chain((spare == 0).then_some(reserved));
        rest.for_each(|menu| _ = sys::DestroyMenu(menu));
        result
    }
}
