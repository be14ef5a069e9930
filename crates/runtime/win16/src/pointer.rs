//! Moves and hides the mouse pointer.

use win16_sys::{self as sys, Far, RECT};

use crate::{Cursor, Point, Rect};

impl Cursor {
    /// Moves the pointer to a point of the screen, as a program does that the arrow keys can steer.
    pub fn move_to(point: Point) {
        // SAFETY: no pointer is passed.
        unsafe { sys::SetCursorPos(point.x, point.y) };
    }

    /// Keeps the pointer inside a rectangle of the screen, or frees it. Free it before the user needs it elsewhere.
    pub fn confine(area: Option<Rect>) {
        let area = area.filter(|area| !area.is_empty()).map(RECT::from);
        // SAFETY: Windows only reads the rectangle, which may be null.
        unsafe { sys::ClipCursor(area.as_ref().map_or(Far::NULL, Far::from)) };
    }

    /// Shows or hides the pointer. Calls add up, so match each with its opposite. Without a mouse it starts hidden.
    pub fn set_visible(visible: bool) {
        // SAFETY: no pointer is passed.
        unsafe { sys::ShowCursor(visible.into()) };
    }
}
