//! Drawing and input: one of each shape, a marker that follows a drag, a modeless dialog and background work.

#![no_std]
#![no_main]
#![forbid(unsafe_code)]

use win16::gdi::{Align, Bitmap, Brush, Color, Font, Hatch, MemoryDc, PatternOp, Pen, PenStyle, Rop, StockBrush};
use win16::{
    Answer, App, Buttons, Class, CloseReason, Dc, Dialog, DialogMessage, Key, Message, MessageBox, Point, Rect, Result,
    Shared, Size, Text, Ui, Window,
};

win16::entry!(main);
win16::resource_ids!();

#[derive(Default)]
struct State {
    marker: Point,
    name: Text<12>,
    slices_left: u16,
    slices_done: u16,
    main_window: Option<Window>,
}

struct Gallery(Shared<State>);

fn main(ui: &mut Ui) -> Result<()> {
    let gallery = Gallery(Shared::new(State { marker: Point::new(20, 140), ..State::default() }));
    Class::new(c"Gallery").menu(IDM_MAIN).accelerators(IDA_MAIN).run(ui, c"Gallery", &gallery)
}

impl App for Gallery {
    fn message(&self, ui: &mut Ui, window: Window, message: Message) {
        let state = self.0.get_mut(ui);
        match message {
            Message::Create => state.main_window = Some(window),
            Message::MouseDown(_) => window.capture_mouse(),
            Message::MouseUp(mouse) => {
                window.release_mouse();
                state.marker = mouse.position;
            }
            Message::KeyDown(Key::RIGHT) => state.marker.x += 16,
            Message::Command(IDM_WORK) => state.slices_left = 100,
            Message::Command(IDM_NAME) => _ = Dialog::modeless(ui, IDD_NAME, window).unwrap(),
            _ => return,
        }
        window.invalidate_all();
    }

    fn dialog(&self, ui: &mut Ui, dialog: Dialog, message: DialogMessage) {
        if message == DialogMessage::Command(win16::OK) {
            let name = dialog.edit(IDC_NAME).text(ui);
            let state = self.0.get_mut(ui);
            state.name = name;
            state.main_window.unwrap().invalidate_all();
        }
        dialog.close_on_ok_or_cancel(ui, message);
    }

    fn idle(&self, ui: &mut Ui, window: Window) -> bool {
        let state = self.0.get_mut(ui);
        if state.slices_left > 0 {
            state.slices_left -= 1;
            state.slices_done += 1;
            if state.slices_left == 0 {
                window.invalidate_all();
            }
        }
        state.slices_left > 0
    }

    fn may_close(&self, ui: &mut Ui, window: Window, _: CloseReason) -> bool {
        MessageBox::new(c"Gallery", c"Close?").buttons(Buttons::OkCancel).owner(window).show(ui) == Answer::Ok
    }

    fn paint(&self, ui: &mut Ui, _: Window, dc: &Dc, _: Rect) {
        let state = self.0.get(ui);
        shapes(dc).and_then(|()| blocks(dc)).unwrap();
        dc.fill(Rect::at(state.marker, Size::new(12, 9)), &StockBrush::Black);
        let mut line = Text::<40>::new();
        dc.text(Point::new(8, 104), line.push_number(state.slices_done).push(c" slices; name: ").push(&state.name));
    }
}

/// The `index`th of a row of places.
fn cell(index: i16, top: i16) -> Rect {
    Rect::at(Point::new(8 + 72 * index, top), Size::new(64, 40))
}

fn shapes(dc: &Dc) -> Result<()> {
    dc.with(&Brush::solid(Color::RED)?, || dc.ellipse(cell(0, 8)));
    dc.with(&Brush::hatched(Hatch::DiagonalCross, Color::BLUE)?, || dc.rectangle(cell(1, 8)));
    dc.with(&Pen::new(3, Color::GREEN)?, || dc.round_rect(cell(2, 8), Size::new(24, 18)));
    let corners = [Point::new(224, 47), Point::new(256, 8), Point::new(287, 47)];
    dc.with(&StockBrush::Gray, || dc.polygon(&corners));
    dc.with(&Pen::dashed(PenStyle::Dash, Color::BLACK)?, || dc.polyline(&corners.map(|at| at + Point::new(72, 0))));
    dc.arc(cell(5, 8), Point::new(500, 28), Point::new(0, 28));
    dc.line(Point::new(368, 28), Point::new(432, 47));
    dc.frame(cell(6, 8), &StockBrush::Black);
    dc.with(&Font::new(c"Helv", 12, true)?, || dc.text_in(cell(6, 8), c"Helv", Align::Middle));
    dc.text_in(cell(7, 8), c"two lines", Align::Right);
    Ok(())
}

fn blocks(dc: &Dc) -> Result<()> {
    let arrow = [0x7F, 0x3F, 0x1F, 0x0F, 0x07, 0x1F, 0x5F, 0xEF];
    let sprite = MemoryDc::new(Bitmap::from_bits(Size::new(8, 8), arrow.map(|row| [row, 0]).as_flattened())?)?;
    let whole = Rect::new(0, 0, 8, 8);
    dc.fill(cell(0, 56), &Brush::pattern(arrow)?);
    dc.stretch(cell(1, 56), &sprite, whole, Rop::COPY);
    dc.fill(cell(2, 56), &Brush::solid(Color::YELLOW)?);
    dc.with(&Brush::solid(Color::BLUE)?, || {
        dc.blit(whole.offset(160, 70), &sprite, Point::default(), Rop::BRUSH_WHERE_BLACK);
        dc.blit(whole.offset(180, 70), &sprite, Point::default(), Rop::BRUSH_WHERE_WHITE);
    });
    dc.clipped(cell(3, 56), || {
        dc.exclude(cell(3, 56).inflate(-16, -10));
        dc.pattern(cell(3, 56).inflate(50, 50), PatternOp::INVERT);
    })
}
