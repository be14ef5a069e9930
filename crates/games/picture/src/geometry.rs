//! Places and areas, in pixels.

/// A pixel's place, or a distance across and down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pair {
    /// Across, from the left.
    pub x: i16,
    /// Down, from the top.
    pub y: i16,
}

/// Short for a [`Pair`].
pub const fn xy(x: i16, y: i16) -> Pair {
    Pair { x, y }
}

impl Pair {
    /// Both parts in sixteenths of what they were. They must be below 2,048.
    #[must_use]
    pub const fn sixteenths(self, share: i16) -> Self {
        xy((self.x * share) >> 4, (self.y * share) >> 4)
    }
}

/// A rectangle of pixels. It is empty unless its width and height are both positive.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    /// The first column inside.
    pub left: i16,
    /// The first row inside.
    pub top: i16,
    /// The first column beyond.
    pub right: i16,
    /// The first row beyond.
    pub bottom: i16,
}

impl Area {
    /// The area of `size` with its top left pixel at `origin`.
    pub const fn new(origin: Pair, size: Pair) -> Self {
        Self { left: origin.x, top: origin.y, right: origin.x + size.x, bottom: origin.y + size.y }
    }

    /// The top left pixel.
    pub const fn origin(&self) -> Pair {
        xy(self.left, self.top)
    }

    /// The width and height.
    pub const fn size(&self) -> Pair {
        xy(self.right - self.left, self.bottom - self.top)
    }

    /// The middle pixel.
    pub const fn centre(&self) -> Pair {
        xy((self.left + self.right) >> 1, (self.top + self.bottom) >> 1)
    }

    /// Whether it has no pixels.
    pub const fn is_empty(&self) -> bool {
        self.left >= self.right || self.top >= self.bottom
    }

    /// Whether every pixel of `other` is in this area.
    pub const fn covers(&self, other: &Self) -> bool {
        self.left <= other.left && self.top <= other.top && self.right >= other.right && self.bottom >= other.bottom
    }

    /// Whether the two areas have a pixel in common. An empty one may seem to.
    pub const fn meets(&self, other: &Self) -> bool {
        self.top < other.bottom && self.bottom > other.top && self.left < other.right && self.right > other.left
    }

    /// The pixels in both areas, if there are any.
    pub fn overlap(&self, other: &Self) -> Option<Self> {
        if self.top >= other.bottom || self.bottom <= other.top {
            return None;
        }
        let both = Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        };
        (!both.is_empty()).then_some(both)
    }

    /// The smallest area that covers both.
    #[must_use]
    pub fn joined(&self, other: &Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// The area with every edge moved inwards. Negative distances grow it.
    #[must_use]
    pub const fn inset(&self, x: i16, y: i16) -> Self {
        Self { left: self.left + x, top: self.top + y, right: self.right - x, bottom: self.bottom - y }
    }

    /// The area moved right and down.
    #[must_use]
    pub const fn moved(&self, x: i16, y: i16) -> Self {
        Self { left: self.left + x, top: self.top + y, right: self.right + x, bottom: self.bottom + y }
    }

    /// An area of `size` in the middle of this one.
    #[must_use]
    pub const fn middle(&self, size: Pair) -> Self {
        Self::new(xy((self.left + self.right - size.x) >> 1, (self.top + self.bottom - size.y) >> 1), size)
    }

    /// `count` whole rows, from `first` below the top.
    #[must_use]
    pub const fn rows(&self, first: i16, count: i16) -> Self {
        Self { top: self.top + first, bottom: self.top + first + count, ..*self }
    }

    /// `count` whole columns, from `first` past the left edge.
    #[must_use]
    pub const fn columns(&self, first: i16, count: i16) -> Self {
        Self { left: self.left + first, right: self.left + first + count, ..*self }
    }

    /// Calls `visit` with each tile of `size` that it takes to cover the area from its top left corner.
    pub fn tile(&self, size: Pair, visit: &mut dyn FnMut(Self)) {
        let mut at = self.origin();
        while at.y < self.bottom && at.x < self.right {
            visit(Self::new(at, size));
            at = if at.x + size.x < self.right { xy(at.x + size.x, at.y) } else { xy(self.left, at.y + size.y) };
        }
    }
}
