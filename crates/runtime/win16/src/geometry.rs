use core::ops::{Add, Sub};

use win16_sys::{POINT, RECT};

/// A position in pixels. `y` grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Point {
    /// Pixels to the right of the origin.
    pub x: i16,
    /// Pixels below the origin.
    pub y: i16,
}

impl Point {
    /// The point (`x`, `y`).
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    /// Unpacks a point from an `lParam` or a result: `x` is the low half.
    pub const fn from_bits(bits: u32) -> Self {
        Self::new(bits as i16, (bits >> 16) as i16)
    }

    /// Packs the point, as the calls that take one by value want it.
    pub const fn to_bits(self) -> u32 {
        self.x as u16 as u32 | (self.y as u16 as u32) << 16
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

/// An extent in pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Size {
    /// Pixels across.
    pub width: i16,
    /// Pixels down.
    pub height: i16,
}

impl Size {
    /// The size `width` by `height`.
    pub const fn new(width: i16, height: i16) -> Self {
        Self { width, height }
    }
}

/// A rectangle that includes its left and top edges but not its right and bottom ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(C)]
pub struct Rect {
    /// The first column inside.
    pub left: i16,
    /// The first row inside.
    pub top: i16,
    /// The first column beyond.
    pub right: i16,
    /// The first row beyond.
    pub bottom: i16,
}

impl Rect {
    /// The rectangle with these edges.
    pub const fn new(left: i16, top: i16, right: i16, bottom: i16) -> Self {
        Self { left, top, right, bottom }
    }

    /// The rectangle of `size` whose top left corner is `origin`.
    pub const fn at(origin: Point, size: Size) -> Self {
        Self::new(origin.x, origin.y, origin.x + size.width, origin.y + size.height)
    }

    /// The top left corner.
    pub const fn origin(self) -> Point {
        Point::new(self.left, self.top)
    }

    /// The distance from left to right.
    pub const fn width(self) -> i16 {
        self.right - self.left
    }

    /// The distance from top to bottom.
    pub const fn height(self) -> i16 {
        self.bottom - self.top
    }

    /// The width and height.
    pub const fn size(self) -> Size {
        Size::new(self.width(), self.height())
    }

    /// Whether it holds no pixel.
    pub const fn is_empty(self) -> bool {
        self.right <= self.left || self.bottom <= self.top
    }

    /// Whether it holds the pixel at `point`.
    pub const fn contains(self, point: Point) -> bool {
        self.left <= point.x && point.x < self.right && self.top <= point.y && point.y < self.bottom
    }

    /// The rectangle moved by `dx` and `dy`.
    pub const fn offset(self, dx: i16, dy: i16) -> Self {
        Self::new(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)
    }

    /// The rectangle grown by `dx` and `dy` on each side. Negative amounts shrink it.
    pub const fn inflate(self, dx: i16, dy: i16) -> Self {
        Self::new(self.left - dx, self.top - dy, self.right + dx, self.bottom + dy)
    }

    /// A rectangle of `size` with the same middle.
    pub const fn centered(self, size: Size) -> Self {
        let (dx, dy) = ((self.width() - size.width) >> 1, (self.height() - size.height) >> 1);
        Self::at(Point::new(self.left + dx, self.top + dy), size)
    }

    /// The pixels that are in both, if there are any.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let (left, top) = (self.left.max(other.left), self.top.max(other.top));
        let common = Self::new(left, top, self.right.min(other.right), self.bottom.min(other.bottom));
        (!common.is_empty()).then_some(common)
    }

    /// The smallest rectangle that holds the pixels of both.
    pub fn union(self, other: Self) -> Self {
        if self.is_empty() {
            return other;
        }
        if other.is_empty() {
            return self;
        }
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self::new(left, top, self.right.max(other.right), self.bottom.max(other.bottom))
    }
}

impl From<POINT> for Point {
    fn from(POINT { x, y }: POINT) -> Self {
        Self { x, y }
    }
}

impl From<Point> for POINT {
    fn from(Point { x, y }: Point) -> Self {
        Self { x, y }
    }
}

impl From<RECT> for Rect {
    fn from(RECT { left, top, right, bottom }: RECT) -> Self {
        Self { left, top, right, bottom }
    }
}

impl From<Rect> for RECT {
    fn from(Rect { left, top, right, bottom }: Rect) -> Self {
        Self { left, top, right, bottom }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const RECT: Rect = Rect::new(10, 20, 30, 25);

    #[test]
    fn a_negative_x_does_not_spill_into_y() {
        assert_eq!(Point::new(-2, 5).to_bits(), 0x0005_FFFE);
        assert_eq!(Point::from_bits(0xFFFE_0005), Point::new(5, -2));
    }

    #[test]
    fn the_right_and_bottom_edges_are_outside() {
        let inside = [(10, 20), (29, 24), (30, 24), (29, 25), (9, 20)].map(|(x, y)| RECT.contains(Point::new(x, y)));
        assert_eq!(inside, [true, true, false, false, false]);
        assert_eq!(RECT.intersection(RECT.offset(20, 0)), None);
        assert_eq!(RECT.intersection(RECT.offset(19, -1)), Some(Rect::new(29, 20, 30, 24)));
    }

    #[test]
    fn an_empty_rectangle_adds_nothing_to_a_union() {
        assert_eq!([RECT.union(Rect::default()), Rect::default().union(RECT)], [RECT; 2]);
        assert_eq!(RECT.union(RECT.offset(-5, 5)), Rect::new(5, 20, 30, 30));
    }

    #[test]
    fn centring_works_for_larger_sizes_too() {
        assert_eq!(RECT.centered(Size::new(10, 9)), Rect::new(15, 18, 25, 27));
    }
}
