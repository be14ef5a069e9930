//! Makes room in a dialog for lines that are higher, or more, than its template allows for.
//!
//! A label grows into the space below it. If that is too little, all that lies lower moves down, and the dialog grows.

use win16_sys::{self as sys, HWND};

use super::controls::Kind;
use super::subclass::Adopted;
use super::{line, paragraph};
use crate::{Point, Rect, Size, system, tree};

/// The controls after so many stay where they are.
const MAX_CONTROLS: usize = 64;
/// A label of fewer characters than this is a name, and is not broken to gain room.
const LEAST_WRAPPED: i16 = 24;

#[derive(Clone, Copy, Default)]
struct Control {
    handle: HWND,
    place: Rect,
    /// The rows that its text takes.
    needs: i16,
    is_group: bool,
}

/// Moves `controls` apart, in a client area of `height` rows. Returns the rows that this has added.
fn spread(controls: &mut [Control], height: i16, character_height: i16) -> i16 {
    let mut added = 0;
    for index in 0..controls.len() {
        let Control { place, needs, is_group, .. } = controls[index];
        let has = if is_group { character_height } else { place.height() };
        if needs <= has {
            continue;
        }
        // The nearest edge below: the top of another control, the bottom of a group, or that of the dialog.
        let (bottom, mut next) = (place.top + has, height + added);
        for Control { place: other, is_group, .. } in controls.iter() {
            if other.left < place.right && place.left < other.right {
                let edge = if other.top < bottom && *is_group { other.bottom } else { other.top };
                next = if edge >= bottom { next.min(edge) } else { next };
            }
        }
        let lacking = (place.top + needs + (next - bottom).min(2) - next).max(0);
        for Control { place, is_group, .. } in controls.iter_mut() {
            if place.top >= next {
                *place = place.offset(0, lacking);
            } else if *is_group && place.bottom >= next {
                place.bottom += lacking;
            }
        }
        if !is_group {
            controls[index].place.bottom = place.top + needs;
        }
        added += lacking;
    }
    added
}

fn measure(handle: HWND, origin: Point, is_doubled: bool) -> Control {
    let (control, metrics) = (Adopted(handle), line::metrics());
    let (place, kind) = (control.screen_rect().offset(-origin.x, -origin.y), Kind::of(control));
    let needs = match kind {
        Kind::Label(_) if place.width() < LEAST_WRAPPED * metrics.cell.width => {
            metrics.line * (place.height() / metrics.cell.height).max(1)
        }
        Kind::Label(_) => match paragraph::height(control.own_text().to_bytes(), place.width(), is_doubled) {
            // Its text is yet to come.
            0 => metrics.line * (place.height() / metrics.cell.height),
            height => height,
        },
        Kind::PushButton => metrics.line + 4,
        Kind::Choice | Kind::Group => metrics.line,
        Kind::List | Kind::Other => 0,
    };
    Control { handle, place, needs, is_group: kind == Kind::Group }
}

/// Lays out a dialog whose texts have been set. Glyphs keep their own width if it would otherwise outgrow the screen.
#[inline(never)]
pub(crate) fn make_room(dialog: HWND) {
    let (window, metrics, mut origin) = (Adopted(dialog), line::metrics(), sys::POINT::default());
    // SAFETY: Windows changes the point in place.
    unsafe { sys::ClientToScreen(dialog, (&mut origin).into()) };
    let (outer, screen) = (window.screen_rect(), system::screen_size());
    let mut controls = [Control::default(); MAX_CONTROLS];
    let (mut count, mut added) = (0, 0);
    for is_doubled in [metrics.doubles, false] {
        count = 0;
        tree::each_descendant(dialog, &mut |handle| {
            if let Some(control) = controls.get_mut(count).filter(|_| tree::parent(handle) == dialog) {
                *control = measure(handle, origin.into(), is_doubled);
                count += 1;
            }
        });
        added = spread(&mut controls[..count], window.client_rect().height(), metrics.cell.height);
        if outer.height() + added <= screen.height {
            break;
        }
    }
    for &Control { handle, place, .. } in &controls[..count] {
        if Adopted(handle).screen_rect() != place.offset(origin.x, origin.y) {
            move_to(handle, place);
        }
    }
    if added > 0 {
        let size = Size::new(outer.width(), outer.height() + added);
        let top = (outer.top - added / 2).min(screen.height - size.height).max(0);
        move_to(dialog, Rect::at(Point::new(outer.left, top), size));
    }
}

fn move_to(window: HWND, place: Rect) {
    // SAFETY: the window exists.
    unsafe { sys::MoveWindow(window, place.left, place.top, place.width(), place.height(), sys::FALSE) };
}

#[cfg(test)]
mod tests {
    use super::*;

    fn control(left: i16, top: i16, height: i16, needs: i16) -> Control {
        Control { place: Rect::new(left, top, left + 40, top + height), needs, ..Control::default() }
    }

    fn rows<const N: usize>(mut controls: [Control; N], height: i16) -> ([(i16, i16); N], i16) {
        let added = spread(&mut controls, height, 8);
        (controls.map(|control| (control.place.top, control.place.bottom)), added)
    }

    #[test]
    fn a_label_takes_the_free_space_first_and_a_row_of_labels_makes_room_once() {
        assert_eq!(rows([control(0, 0, 8, 12), control(0, 20, 8, 12)], 40), ([(0, 12), (20, 32)], 0));
        let table = [control(0, 0, 8, 12), control(50, 0, 8, 12), control(0, 10, 8, 12), control(50, 10, 8, 12)];
        assert_eq!(rows(table, 20), ([(0, 12), (0, 12), (14, 26), (14, 26)], 8));
    }

    #[test]
    fn a_group_grows_around_its_controls() {
        let group = Control { is_group: true, ..control(0, 0, 22, 12) };
        assert_eq!(rows([group, control(4, 11, 8, 12), control(0, 24, 14, 0)], 40), ([(0, 28), (14, 26), (30, 44)], 6));
    }
}
