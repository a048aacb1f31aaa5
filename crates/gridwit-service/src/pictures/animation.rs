//! Writing a GIF, frame by frame.

use std::io::{self, Write};

use super::raster::{self, Painter};
use super::scene::{Area, Scene};

/// How long an animation rests on its first and last boards.
pub(super) const REST: u16 = 150;
/// In a longer animation, pieces jump instead of gliding.
const MOST_SLIDES_GLIDING: usize = 500;

/// The frames of each of `slides`: how far the piece has gone, in hundredths of a cell, and for how
/// long that is shown.
pub(super) fn frames(slides: usize) -> &'static [(usize, u16)] {
    match slides {
        ..=MOST_SLIDES_GLIDING => &[(15, 3), (50, 3), (85, 3), (100, 16)],
        _ => &[(100, 4)],
    }
}

/// A GIF being written. Times are in hundredths of a second, and sides are below 65,536.
pub(super) struct Animation<W: Write> {
    encoder: gif::Encoder<W>,
    painter: Painter,
}

impl<W: Write> Animation<W> {
    /// Begins with `scene`, shown for `time`.
    pub(super) fn open(out: W, scene: &Scene, time: u16) -> io::Result<Self> {
        let palette = raster::palette(scene.accent);
        let mut encoder = gif::Encoder::new(out, scene.width as u16, scene.height as u16, &palette)
            .map_err(io::Error::other)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io::Error::other)?;
        let mut animation = Self { encoder, painter: Painter::default() };
        animation.patch([0, 0], scene, time)?;
        Ok(animation)
    }

    /// Adds a frame that is the last one with `scene` laid over it.
    pub(super) fn patch(&mut self, corner: [usize; 2], scene: &Scene, time: u16) -> io::Result<()> {
        self.add_frame(corner, scene, scene.area(), time)
    }

    /// Adds a frame that is the last one with one `window` of it as `scene` has it.
    pub(super) fn repaint(&mut self, scene: &Scene, window: Area, time: u16) -> io::Result<()> {
        self.add_frame([window.x, window.y], scene, window, time)
    }

    fn add_frame(
        &mut self,
        [x, y]: [usize; 2],
        scene: &Scene,
        window: Area,
        time: u16,
    ) -> io::Result<()> {
        let frame = gif::Frame {
            left: x as u16,
            top: y as u16,
            width: window.width as u16,
            height: window.height as u16,
            delay: time,
            dispose: gif::DisposalMethod::Keep,
            buffer: self.painter.paint(scene, window).into(),
            ..gif::Frame::default()
        };
        self.encoder.write_frame(&frame).map_err(io::Error::other)
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(io::Error::other)
    }
}
