//! The calls that neither the examples nor the other checks make.

use core::cell::Cell;

use win16::control::{Button, ButtonKind, EditStyle, ListStyle, Placement};
use win16::file::{File, SeekFrom};
use win16::gdi::{Bitmap, Brush, Color, FillRule, Mapping, MemoryDc, PatternOp, Region, Rop, Shrink};
use win16::gdi::{Font, Hatch, Metafile, Mix, Pen, Recorder, StockBrush, StockFont, StockPen, WindowDc};
use win16::wm::{self, RawMessage, Reply};
use win16::{App, Axis, Class, Cursor, Dialog, Edit, ListBox, Message, Place, Point, Rect, Result, Size};
use win16::{Error, Style, Ui, Window, sys, system};
use windows_programs::{Report, check};

use crate::graphics::{ALL, drawn};
use crate::ids::*;

const PLACE: Rect = Rect::new(8, 8, 208, 108);

pub fn check(ui: &mut Ui, window: Window, report: &Report) -> Result<()> {
    drawing(ui, window, report)?;
    controls(ui, window, report)?;
    windows(ui, window, report)
}

fn drawing(ui: &mut Ui, window: Window, report: &Report) -> Result<()> {
    let region = Region::rect(Rect::new(0, 0, 8, 4))?;
    let frame = drawn(&|dc| dc.frame_region(&region, &StockBrush::Black, Size::new(2, 1)))?;
    let in_black =
        |draw: &dyn Fn(&MemoryDc)| drawn(&|dc| dc.with(&StockPen::None, || dc.with(&StockBrush::Black, || draw(dc))));
    // The upper right quarter of a circle whose middle is below the sheet.
    let pie = in_black(&|dc| dc.pie(Rect::new(-92, -50, 108, 150), Point::new(108, 50), Point::new(8, -50)))?;
    let twice_round = [(0, 0), (8, 0), (8, 4), (0, 4), (0, 0), (8, 0), (8, 4), (0, 4)].map(|(x, y)| Point::new(x, y));
    let [even_odd, winding] = [FillRule::EvenOdd, FillRule::Winding].map(|rule| {
        in_black(&|dc| {
            dc.set_fill_rule(rule);
            dc.polygon(&twice_round);
        })
    });
    // The releases differ in whether the edge belongs to it.
    let shapes = [frame, pie.map(|row| row & !0x180), even_odd?, winding?];
    check!(
        report,
        ui,
        c"frames, pies and fill rules",
        shapes == [[0xFF00, 0xC300, 0xC300, 0xFF00], [0x7F; 4], [0; 4], [0xFF00; 4]]
    );

    let stripes = || Bitmap::from_bits(Size::new(16, 8), &[0x7F; 16]);
    let (brush, source) = (Brush::from_bitmap(stripes()?)?, MemoryDc::new(stripes()?)?);
    let shifted = drawn(&|dc| {
        dc.set_origin(Point::new(0, 1));
        dc.align_brush(&brush, Point::new(2, 0));
        dc.fill(ALL, &brush);
    })?;
    let [black, white] = [Shrink::KeepBlack, Shrink::KeepWhite].map(|shrink| {
        drawn(&|dc| {
            dc.set_shrink(shrink);
            dc.stretch(Rect::new(0, 0, 4, 1), &source, Rect::new(0, 0, 16, 1), Rop::COPY);
        })
    });
    check!(
        report,
        ui,
        c"origins and shrinking",
        [shifted, black?, white?] == [[0, 0x2020, 0x2020, 0x2020], [0xA000, 0, 0, 0], [0; 4]]
    );

    let dc = window.dc()?;
    let width = || dc.text_size(c"a b c").width;
    let plain = width();
    dc.set_letter_spacing(2);
    let spaced = width();
    dc.set_letter_spacing(0);
    dc.set_justification(6, 2);
    let justified = width();
    dc.set_justification(6, 0);
    dc.set_background_color(Color::BLACK);
    let colors = [dc.background_color(), dc.nearest_color(Color::WHITE)];
    check!(
        report,
        ui,
        c"spacing and colours",
        [spaced, justified, width()] == [plain + 10, plain + 6, plain]
            && colors == [Color::BLACK, Color::WHITE]
            && !dc.is_monochrome()
    );
    drop(dc);

    let record = |recorder: &Recorder| {
        recorder.set_mapping(Mapping::Stretched { units: ALL.size(), pixels: ALL.size() });
        recorder.set_logical_origin(Point::default());
        recorder.set_text_color(Color::BLACK);
        recorder.set_background_color(Color::WHITE);
        recorder.set_transparent(true);
        recorder.set_fill_rule(FillRule::Winding);
        recorder.set_mix(Mix::Copy);
        // All but the last two lie off the sheet. Each tool is gone before it is used.
        let (far, [a, b, c]) =
            (Rect::new(40, 40, 60, 60), [(40, 40), (60, 40), (40, 60)].map(|(x, y)| Point::new(x, y)));
        _ = Font::new(c"Helv", 10, false).map(|font| recorder.select(&font));
        _ = Brush::hatched(Hatch::Cross, Color::BLACK).map(|brush| recorder.select(&brush));
        _ = Pen::new(3, Color::WHITE).map(|pen| recorder.select(&pen));
        // Wine would store it as Windows 3 does, which `load` refuses.
        if system::version().0 < 3 {
            recorder.select(&brush);
        }
        recorder.text(a, c"abc");
        recorder.polygon(&[a, b, c]);
        recorder.polyline(&[a, b]);
        recorder.rectangle(far);
        recorder.round_rect(far, Size::new(4, 4));
        recorder.ellipse(far);
        recorder.arc(far, a, b);
        recorder.pie(far, a, b);
        _ = Pen::new(1, Color::BLACK).map(|pen| recorder.select(&pen));
        recorder.line(Point::new(0, 1), Point::new(8, 1));
        recorder.set_pixel(Point::new(15, 3), Color::BLACK);
    };
    let mut metafile = Metafile::record(record)?;
    for _ in 0..2 {
        metafile.save(c"ALL.WMF").map_err(|_| Error::Unavailable)?;
        metafile = Metafile::load(c"ALL.WMF")?;
    }
    let cut = File::open_read_write(c"ALL.WMF").and_then(|mut file| file.seek(SeekFrom::End(-8)).and(file.truncate()));
    check!(
        report,
        ui,
        c"every call is saved, and only whole",
        drawn(&|dc| dc.play(&metafile))? == [0, 0xFF00, 0, 1] && cut.is_ok() && Metafile::load(c"ALL.WMF").is_err()
    );
    Ok(())
}

fn controls(ui: &mut Ui, window: Window, report: &Report) -> Result<()> {
    let at = |id| Placement::new(window, id, PLACE);
    let button = Button::create(ui, at(1).hidden().starts_group(), ButtonKind::Push, c"Hidden")?;
    button.set_pressed(ui, true);
    // SAFETY: the button exists, and the message carries no pointer.
    let state = ui.lend(|| unsafe { sys::SendMessage(button.as_raw(), sys::BM_GETSTATE, 0, 0) });
    button.set_enabled(ui, false);
    check!(
        report,
        ui,
        c"a hidden, pressed and grey button",
        state == 4 && !button.is_visible() && !button.is_enabled()
    );
    button.destroy(ui);

    let list = ListBox::create(ui, at(1), ListStyle::PLAIN)?;
    [c"pear", c"plum", c"fig"].into_iter().try_for_each(|item| list.push(ui, item).map(drop))?;
    let found = [c"F", c"x", c"P", c"pl"].map(|prefix| list.select_prefix(ui, prefix));
    check!(report, ui, c"an item is found by its start", found == [Some(2), None, Some(0), Some(1)]);
    list.destroy(ui);

    let text = Edit::create(
        ui,
        at(1).tab_stop(),
        EditStyle::MULTILINE | EditStyle::VERTICAL_SCROLL | EditStyle::HORIZONTAL_SCROLL,
    )?;
    let fonts = [StockFont::Proportional, StockFont::Fixed].map(|font| text.set_font(ui, font).is_ok());
    text.set_bytes(ui, [*b"a\r\n"; 20].as_flattened().into())?;
    let scrolled = [2, i16::MIN].map(|lines| {
        text.scroll_text(ui, lines, 0);
        text.scroll_bar(Axis::Vertical).position(ui) > 0
    });
    check!(
        report,
        ui,
        c"an edit control scrolls",
        scrolled == [true, false] && fonts == [false, true] && text.set_font(ui, StockFont::System).is_err()
    );
    text.focus(ui);
    // SAFETY: the control exists, and the message carries no pointer.
    unsafe { sys::PostMessage(text.as_raw(), sys::WM_KEYDOWN, sys::VK_RETURN, 1) };
    ui.pump();
    check!(report, ui, c"and Enter starts a line in a tab stop", text.line_count(ui) == 22);
    text.destroy(ui);
    Ok(())
}

/// Ends itself with its first timer, and notes whether its owner took input then.
#[derive(Default)]
struct Modal(Cell<Option<bool>>);

impl App for Modal {
    fn message(&self, ui: &mut Ui, window: Window, message: Message) {
        match message {
            Message::Create => window.set_timer(1, 1).unwrap(),
            Message::Timer(_) => {
                self.0.set(window.parent().map(Window::is_enabled));
                window.destroy(ui);
            }
            _ => {}
        }
    }
}

/// Notes what Windows tells it, and makes its own background black.
#[derive(Default)]
struct Listener {
    activated: Cell<bool>,
    disabled: Cell<bool>,
}

impl App for Listener {
    fn raw_message(&self, _: &mut Ui, _: Window, message: RawMessage) -> Option<Reply> {
        self.activated.update(|was| message.get::<wm::Activate>().map_or(was, |it| it.0));
        self.disabled.update(|was| message.get::<wm::Enable>().map_or(was, |it| !it.0));
        let erase = message.get::<wm::EraseBackground>()?;
        erase.dc().pattern(erase.dc().clip_bounds(), PatternOp::BLACK);
        Some(erase.reply())
    }
}

fn windows(ui: &mut Ui, window: Window, report: &Report) -> Result<()> {
    let class = Class::new(c"Rare").double_clicks().without_style(Style::SYSTEM_MENU).with_style(Style::CLIP_CHILDREN);
    let modal = class.run_modal(ui, c"Modal", window, Size::new(80, 40), Modal::default())?;
    check!(
        report,
        ui,
        c"a modal popup",
        modal.0.get() == Some(false)
            && window.is_enabled()
            && [Window::focused(), Window::active()] == [Some(window); 2]
    );

    let open = |ui: &mut Ui| class.open(ui, c"", Place::Popup(window, PLACE.offset(40, 60)), Listener::default());
    let (lower, upper) = (open(ui)?, open(ui)?.window());
    let popup = lower.window();
    popup.bring_to_top(ui);
    popup.activate(ui);
    popup.flash(ui, true);
    popup.flash(ui, false);
    popup.update(ui);
    let corner = || popup.dc().ok()?.pixel(Point::new(1, 1));
    check!(report, ui, c"a popup comes to the front", corner() == Some(Color::BLACK) && lower.activated.get());
    upper.destroy(ui);
    popup.update(ui);
    popup.focus(ui);
    popup.show_caret(Rect::new(0, 0, 4, 4));
    let with_caret = corner();
    popup.hide_caret();
    check!(report, ui, c"the caret comes and goes", [with_caret, corner()] == [Some(Color::WHITE), Some(Color::BLACK)]);

    let inside = popup.to_screen(Point::new(40, 50));
    popup.dc()?.pattern(PLACE, PatternOp::WHITE);
    Button::create(ui, Placement::new(popup, 1, Rect::new(30, 20, 120, 70)), ButtonKind::GroupBox, c"")?;
    popup.invalidate_all();
    ui.pump();
    check!(report, ui, c"a group box shows its parent", WindowDc::screen()?.pixel(inside) == Some(Color::BLACK));

    let [left, right] = [0, 16].map(|x| Rect::new(x, 8, x + 16, 16));
    popup.invalidate_region(&Region::rect(left.union(right))?);
    let both = popup.invalid_rect();
    popup.validate(left);
    let one = popup.invalid_rect();
    popup.validate_region(&Region::rect(right)?);
    check!(
        report,
        ui,
        c"what waits to be painted",
        [both, one, popup.invalid_rect()] == [Some(left.union(right)), Some(right), None]
    );
    let dialog = Dialog::modeless(ui, IDD_SLIDER, popup)?;

    popup.set_enabled(ui, false);
    check!(
        report,
        ui,
        c"units, and being disabled",
        dialog.to_pixels(Rect::new(0, 0, 100, 30)) == dialog.client_rect() && lower.disabled.get()
    );
    popup.destroy(ui);

    // Wine does not confine the pointer.
    if system::version().0 >= 3 {
        return Ok(());
    }
    let (before, cell) = (system::mouse_position(), Rect::new(16, 40, 17, 41));
    Cursor::confine(Some(cell));
    Cursor::move_to(Point::new(300, 200));
    let confined = system::mouse_position();
    Cursor::confine(None);
    Cursor::move_to(Point::new(300, 200));
    check!(
        report,
        ui,
        c"the pointer is confined",
        [confined, system::mouse_position()] == [cell.origin(), Point::new(300, 200)]
            && system::has_mouse()
            && system::icon_size() == Size::new(32, 32)
    );
    Cursor::move_to(before);
    Cursor::set_visible(false);
    Cursor::set_visible(true);
    Ok(())
}
