//! A picture as a list of marks, in whole pixels from the top left.

/// Red, green and blue.
pub(super) type Rgb = [u8; 3];

/// The accent of the sliding games.
pub(super) const AMBER: Rgb = [0xf2, 0x9a, 0x2e];

/// The four colours of a picture. They differ in lightness, so none depends on its hue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Colour {
    Paper,
    Ink,
    /// A tile in its place, or a winning cell.
    Good,
    /// The scene's own choice.
    Accent,
}

/// A rectangle of pixels.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) x: usize,
    pub(super) y: usize,
    pub(super) width: usize,
    pub(super) height: usize,
}

impl Area {
    pub(super) fn square(x: usize, y: usize, side: usize) -> Self {
        Self { x, y, width: side, height: side }
    }

    /// What is left when `margin` is cut from every side.
    pub(super) fn inset(self, margin: usize) -> Self {
        let (width, height) = (self.width - 2 * margin, self.height - 2 * margin);
        Self { x: self.x + margin, y: self.y + margin, width, height }
    }
}

pub(super) enum Mark {
    /// A filled rectangle with round corners.
    Block { area: Area, radius: usize, colour: Colour },
    /// A rectangle through which two thirds of the ink beneath it show.
    Shade { area: Area, colour: Colour },
    /// Letters, digits and spaces, with capitals of this height, in the middle of an area.
    Label { area: Area, height: usize, text: String, colour: Colour },
}

pub(super) struct Scene {
    /// What the picture shows, for those who cannot see it. It is never a user's text.
    pub(super) title: String,
    pub(super) width: usize,
    pub(super) height: usize,
    pub(super) background: Colour,
    pub(super) accent: Rgb,
    /// Later marks cover earlier ones.
    pub(super) marks: Vec<Mark>,
}

impl Scene {
    pub(super) fn area(&self) -> Area {
        Area { x: 0, y: 0, width: self.width, height: self.height }
    }
}

/// Each [`Colour`] in turn.
pub(super) const fn colours(accent: Rgb) -> [Rgb; 4] {
    [[0xfb, 0xf8, 0xf1], [0x23, 0x2d, 0x3b], [0x6f, 0xcf, 0xb4], accent]
}
