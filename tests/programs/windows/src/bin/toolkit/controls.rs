//! Controls outside a dialog, and the whole edit control.

use win16::control::{Button, ButtonKind, Check, EditStyle, ListStyle, Placement};
use win16::{Axis, Edit, Error, GlobalBlock, ListBox, Rect, Result, ScrollBar, Ui, Window, system};
use windows_programs::{Report, check};

const PLACE: Rect = Rect::new(8, 8, 208, 108);

pub fn check(ui: &mut Ui, window: Window, report: &Report) -> Result<()> {
    let at = |id| Placement::new(window, id, PLACE);
    let button = Button::create(ui, at(1), ButtonKind::ThreeState, c"Three")?;
    button.set_check(ui, Check::Grey);
    check!(
        report,
        ui,
        c"a button is found by its id",
        Button::from(window.child(1)).check(ui) == Check::Grey && button.id() == Some(1)
    );
    ScrollBar::from(*button).set_range(ui, 1, 2);
    check!(
        report,
        ui,
        c"the wrong kind does nothing",
        Edit::from(*button).selection(ui) == (0..0) && button.check(ui) == Check::Grey
    );
    button.destroy(ui);

    let list = ListBox::create(ui, at(1), ListStyle::SORTED | ListStyle::MULTIPLE)?;
    check!(
        report,
        ui,
        c"a control is not its successor",
        !button.exists() && *button != *list && window.child(1) == *list
    );
    list.push(ui, c"pear")?;
    list.push(ui, c"apple")?;
    list.insert(ui, 0, c"zebra")?;
    [0, 2, 3].into_iter().for_each(|index| list.set_selected(ui, index, true));
    let selected = [0, 1, 2, 3].map(|index| list.is_selected(ui, index));
    check!(
        report,
        ui,
        c"several selections",
        selected == [true, false, true, false] && list.item::<8>(ui, 1).as_deref() == Some(c"apple")
    );
    list.destroy(ui);

    let bar = ScrollBar::create(ui, at(2), Axis::Horizontal)?;
    bar.set_range(ui, 10, 50);
    check!(report, ui, c"a scroll bar control", (bar.range(ui), bar.position(ui)) == ((10, 50), 10));
    bar.window().destroy(ui);

    let line = Edit::create(ui, at(3), EditStyle::AUTO_HORIZONTAL)?;
    line.set_text(ui, c"one line");
    line.select(ui, 4..99);
    line.replace_selection(ui, c"café");
    check!(
        report,
        ui,
        c"one line",
        line.with_bytes(ui, |bytes| bytes == b"one caf\xE9")? && line.line_range(ui, 0) == Some(0..8)
    );
    line.destroy(ui);

    let style = EditStyle::MULTILINE | EditStyle::AUTO_VERTICAL;
    let text = Edit::create(ui, at(4), style)?;
    let holds = |ui: &mut Ui, expected: &[u8]| text.with_bytes(ui, |bytes| bytes == expected) == Ok(true);
    text.set_bytes(ui, b"first\r\n\r\nthird"[..].into())?;
    let lines = [0, 1, 2, 3].map(|line| text.line_range(ui, line));
    check!(
        report,
        ui,
        c"lines",
        lines == [Some(0..5), Some(7..7), Some(9..14), None] && text.line::<4>(ui, 2).as_deref() == Some(c"thi")
    );
    check!(
        report,
        ui,
        c"the line of a position",
        [0, 6, 7, 9, 99].map(|at| text.line_at(ui, at)) == [0, 0, 1, 2, 2] && !text.is_modified(ui)
    );
    text.select(ui, 0..2);
    text.cut(ui);
    text.select(ui, 12..12);
    text.paste(ui);
    check!(
        report,
        ui,
        c"cut and paste",
        holds(ui, b"rst\r\n\r\nthirdfi") && text.is_modified(ui) && text.selection(ui) == (14..14)
    );
    text.undo(ui);
    check!(report, ui, c"undo", holds(ui, b"rst\r\n\r\nthird"));

    // With a word for each of its lines, this is more than the heap can grow to.
    let mut large = GlobalBlock::new(20_000)?;
    (0..20_000).for_each(|index| _ = large.lock().bytes_mut().set(index, b'\n'));
    let refusals = [text.set_bytes(ui, large.lock().bytes()), text.set_bytes(ui, b"a\0"[..].into())];
    let expected = [Err(Error::OutOfMemory), Err(Error::InvalidArgument)];
    check!(
        report,
        ui,
        c"a refused text leaves the old",
        refusals == expected && holds(ui, b"rst\r\n\r\nthird") && text.is_modified(ui)
    );
    text.set_bytes(ui, b"words that are too many for one line"[..].into())?;
    text.set_text_rect(ui, Rect::new(0, 0, 100, 60));
    text.set_soft_breaks(ui, true);
    let with_breaks = text.text_length(ui);
    text.set_soft_breaks(ui, false);
    check!(report, ui, c"wrapping", text.line_count(ui) > 1 && text.text_length(ui) == 36);
    // Wine has no soft breaks.
    if system::version().0 < 3 {
        check!(report, ui, c"soft breaks", with_breaks > 36);
    }
    text.destroy(ui);
    Ok(())
}
