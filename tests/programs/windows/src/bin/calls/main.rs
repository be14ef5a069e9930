//! Argument passing, resources, memory, sound, and GDI objects that free themselves.

#![no_std]
#![no_main]

use core::hint::black_box;
use core::sync::atomic::{AtomicU32, Ordering::SeqCst};

use win16::gdi::{Bitmap, Brush, Color, Font, Hatch, MemoryDc, Pen, Rop, StockBrush, Tool};
use win16::{
    Class, Cursor, Error, GlobalBlock, Message, Point, Rect, Resource, Result, Size, SizeKind, Speaker, Text, Ui,
    Window, sys, system,
};
use windows_programs::{Report, check, pump_until};

win16::entry!(main);
win16::resource_ids!();

fn main(ui: &mut Ui) -> Result<()> {
    Report::run(ui, Class::new(c"Calls"), c"Calls", |ui, window, report| {
        arguments(ui, window, report);
        resources(ui, window, report)?;
        drawing(ui, window, report)?;
        // Wine has no tiling, no speaker, and no figure for free memory that a leak would change.
        if system::version().0 < 3 {
            windows(ui, window, report)?;
            sound(ui, report)?;
            leaks(ui, window, report)?;
        }
        Ok(())
    })
}

fn arguments(ui: &mut Ui, window: Window, report: &Report) {
    let wide = sys::RECT::from(Rect::new(10, 1, 90, 5));
    // SAFETY: Windows only reads the rectangle.
    let inside = |x, y| unsafe { sys::PtInRect((&wide).into(), Point::new(x, y).to_bits()) != 0 };
    check!(report, ui, c"PtInRect tells x from y", inside(50, 2) && !inside(2, 50));

    let mut rect = sys::RECT::default();
    // SAFETY: Windows fills the rectangle.
    unsafe { sys::SetRect((&mut rect).into(), 1, -2, 3, 4) };
    check!(report, ui, c"arguments keep their order", Rect::from(rect) == Rect::new(1, -2, 3, 4));

    // Under Wine, the instructions that disable interrupts are privileged.
    let count = AtomicU32::new(0xFFFF);
    check!(report, ui, c"atomics", black_box(&count).fetch_add(1, SeqCst) == 0xFFFF && count.load(SeqCst) == 0x1_0000);

    let point = Point::new(3, 40);
    let on_screen = window.to_screen(point);
    check!(report, ui, c"screen coordinates", on_screen.y > point.y && window.to_client(on_screen) == point);
    check!(
        report,
        ui,
        c"the program's path",
        system::program_path().to_bytes().eq_ignore_ascii_case(system::path_beside_program(c"CALLS.EXE").to_bytes())
    );
    check!(report, ui, c"an empty command line", system::command_line::<128>().is_empty());
    check!(report, ui, c"WIN.INI defaults", *system::profile_text::<4>(c"Calls", c"None", c"abcdef") == *c"abc");
    check!(report, ui, c"WIN.INI takes no line break", system::set_profile_text(c"Calls", c"Key", c"a\r\nb").is_err());
}

fn resources(ui: &mut Ui, window: Window, report: &Report) -> Result<()> {
    check!(
        report,
        ui,
        c"a string",
        *Text::<9>::load(IDS_GREETING) == *c"Good day" && Text::<9>::load(black_box(99)).is_empty()
    );
    let mut text = Text::<7>::from(c"> ");
    check!(report, ui, c"a string is cut to fit", **text.push_resource(IDS_GREETING) == *c"> Good");
    let raw = Resource::load(300, IDR_BYTES)?;
    check!(report, ui, c"a raw resource", raw.bytes().iter().take(9).eq(*b"raw bytes"));

    let no_menu =
        Class::new(c"CallsPopup").menu(black_box(99)).open_popup(ui, window, c"", Rect::new(0, 0, 99, 99)).err();
    let no_keys = Class::new(c"CallsMain").accelerators(black_box(99)).run(ui, c"", report).err();
    let errors = [no_menu, no_keys, Bitmap::load(black_box(99)).err(), Resource::load(300, black_box(99)).err()];
    check!(report, ui, c"missing resources are errors", errors == [Some(Error::MissingResource); 4]);

    let mut block = GlobalBlock::new(usize::MAX)?;
    let mut locked = block.lock();
    let stored = [locked.bytes_mut().set(usize::MAX - 1, 0xAB), locked.bytes_mut().set(usize::MAX, 1)];
    let loaded = locked.bytes().get_u16(usize::MAX - 2);
    check!(report, ui, c"the largest global block", stored == [Some(()), None] && loaded == Some(0xAB00));
    Ok(())
}

fn drawing(ui: &mut Ui, window: Window, report: &Report) -> Result<()> {
    let screen = window.dc()?;
    let all = Rect::new(0, 0, 16, 2);
    let bits = MemoryDc::new(Bitmap::from_bits(all.size(), &[0x80, 0, 0, 0x01])?)?;
    let canvas = MemoryDc::compatible(&screen, all.size())?;
    let is_white = |x, y| canvas.pixel(Point::new(x, y)) == Some(Color::WHITE);
    canvas.blit(all, &bits, Point::default(), Rop::COPY);
    check!(report, ui, c"bits are copied in order", is_white(0, 0) && is_white(15, 1) && !is_white(1, 0));
    canvas.clipped(Rect::new(4, 0, 6, 1), || canvas.fill(all, &StockBrush::White))?;
    canvas.fill(Rect::new(9, 1, 10, 2), &StockBrush::White);
    check!(report, ui, c"clipping starts and ends", is_white(5, 0) && !is_white(6, 0) && is_white(9, 1));
    check!(report, ui, c"too few bits are refused", Bitmap::from_bits(Size::new(17, 2), &[0; 7]).is_err());
    check!(report, ui, c"a bitmap knows its size", canvas.into_bitmap().size() == all.size());
    Ok(())
}

fn windows(ui: &mut Ui, window: Window, report: &Report) -> Result<()> {
    let told = |kind| report.size.get() == Some(Message::Size(window.client_rect().size(), kind));
    window.toggle_zoom(ui);
    let zoomed = told(SizeKind::Zoomed);
    window.toggle_zoom(ui);
    check!(report, ui, c"zooming and back", zoomed && told(SizeKind::Normal));
    window.make_icon(ui);
    check!(report, ui, c"an icon", window.is_icon());
    check!(report, ui, c"its size", matches!(report.size.get(), Some(Message::Size(_, SizeKind::Icon))));
    window.open_icon(ui);
    check!(report, ui, c"and back", !window.is_icon() && told(SizeKind::Normal));

    let place = Rect::new(80, 40, 240, 120);
    let popup = Class::new(c"CallsPopup").open_popup(ui, window, c"Popup", place)?;
    check!(report, ui, c"a popup", popup.screen_rect() == place && *popup.text::<9>(ui) == *c"Popup");
    popup.destroy(ui);
    check!(report, ui, c"standard cursors", !Cursor::wait().as_raw().is_null() && Cursor::wait() != Cursor::arrow());
    system::set_profile_text(c"Calls", c"Number", c"1986")?;
    check!(report, ui, c"WIN.INI keeps a value", system::profile_number(c"Calls", c"Number", 0) == 1986);
    Ok(())
}

fn sound(ui: &mut Ui, report: &Report) -> Result<()> {
    let mut speaker = Speaker::open()?;
    speaker.set_tempo(240)?;
    speaker.note(40, 8)?;
    speaker.note(47, 8)?;
    check!(report, ui, c"a bad pitch is refused", speaker.note(85, 32).is_err());
    check!(report, ui, c"the speaker has one owner", Speaker::open().is_err());
    speaker.play();
    check!(report, ui, c"notes play", speaker.notes_left() > 0 && pump_until(ui, || speaker.notes_left() == 0));
    Ok(())
}

fn leaks(ui: &mut Ui, window: Window, report: &Report) -> Result<()> {
    const ROUNDS: usize = 300;
    let round = || -> Result<()> {
        let area = Rect::new(0, 0, 16, 16);
        let canvas = MemoryDc::compatible(&*window.dc()?, area.size())?;
        canvas.with(&Pen::new(1, Color::RED)?, || canvas.rectangle(area));
        canvas.with(&Font::new(c"Helv", 10, false)?, || canvas.text(Point::default(), c"x"));
        for brush in [Brush::solid(Color::BLUE)?, Brush::hatched(Hatch::Cross, Color::RED)?, Brush::pattern([0x55; 8])?]
        {
            canvas.clipped(area, || canvas.fill(area, &brush))?;
        }
        GlobalBlock::new(100)?.lock();
        Resource::load(300, IDR_BYTES).map(drop)
    };
    round()?;
    let before = system::free_memory();
    (0..ROUNDS).try_for_each(|_| round())?;
    let after = system::free_memory();
    check!(report, ui, c"300 rounds leak nothing", after >= before);

    // A pen is the smallest object, so the same measure would show any leak.
    let mut pens = [sys::HANDLE::NULL; ROUNDS];
    for pen in &mut pens {
        *pen = core::mem::ManuallyDrop::new(Pen::new(1, Color::RED)?).as_raw();
    }
    check!(report, ui, c"300 forgotten pens would show", system::free_memory() < after);
    // SAFETY: nothing else owns the pens.
    pens.into_iter().for_each(|pen| _ = unsafe { sys::DeleteObject(pen) });
    Ok(())
}
