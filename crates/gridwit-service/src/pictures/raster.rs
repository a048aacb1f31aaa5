//! Painting a scene, with smooth edges, in a palette that both PNG and GIF can hold.
//!
//! A pixel is one byte, and names a blend of two of the scene's four colours:
//!
//! ```text
//!  7 6     5 4    3 2 1 0
//! under | over | how much of `over`, out of 15
//! ```

use std::collections::HashMap;
use std::io::{self, Write};

use super::glyphs;
use super::scene::{Area, Colour, Mark, Rgb, Scene, colours};

const OPAQUE: u8 = 15;
const SHADED: u8 = OPAQUE / 3;
/// Half the width of the pen that draws glyphs, where their height is 1.
const PEN: f32 = 0.085;

/// A shape, wherever it stands.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Figure {
    Block { width: usize, height: usize, radius: usize },
    Shade { width: usize, height: usize },
    Glyph { character: char, height: usize },
}

/// How much of each pixel a figure covers, in rows of `width`.
struct Stencil {
    width: usize,
    cover: Vec<u8>,
}

impl Stencil {
    fn of(figure: Figure) -> Self {
        match figure {
            Figure::Block { width, height, radius } => Self::new(width, height, |x, y| {
                let radius = radius as f32;
                let beyond = |at: f32, side: usize| (radius - at.min(side as f32 - at)).max(0.0);
                match (beyond(x, width), beyond(y, height)) {
                    (0.0, _) | (_, 0.0) => -1.0,
                    (x, y) => x.hypot(y) - radius,
                }
            }),
            Figure::Shade { width, height } => Self { width, cover: vec![SHADED; width * height] },
            Figure::Glyph { character, height } => {
                let (stroke, width) = (glyphs::stroke(character), glyph_width(height));
                let scale = height as f32 / (1.0 + 2.0 * PEN);
                let left = (width as f32 - glyphs::WIDTH * scale) / 2.0;
                Self::new(width, height, |x, y| {
                    (glyphs::distance(&stroke, [(x - left) / scale, y / scale - PEN]) - PEN) * scale
                })
            }
        }
    }

    /// `outside` says how many pixels a point lies outside the figure; inside it is negative.
    fn new(width: usize, height: usize, outside: impl Fn(f32, f32) -> f32) -> Self {
        let cover = |pixel: usize| {
            let distance = outside((pixel % width) as f32 + 0.5, (pixel / width) as f32 + 0.5);
            ((0.5 - distance).clamp(0.0, 1.0) * f32::from(OPAQUE)).round() as u8
        };
        Self { width, cover: (0..width * height).map(cover).collect() }
    }
}

/// The room that one glyph takes in a label.
pub(super) fn glyph_width(height: usize) -> usize {
    (height * 3).div_ceil(4)
}

/// Paints scenes. It keeps each figure's stencil, since boards repeat a few figures many times.
#[derive(Default)]
pub(super) struct Painter {
    stencils: HashMap<Figure, Stencil>,
}

impl Painter {
    /// The pixels of one `window` of the scene, in row order.
    pub(super) fn paint(&mut self, scene: &Scene, window: Area) -> Vec<u8> {
        let mut pixels = vec![blend(0, scene.background, OPAQUE); window.width * window.height];
        let mut stamp = |figure, x: usize, y: usize, colour| {
            let stencil = self.stencils.entry(figure).or_insert_with(|| Stencil::of(figure));
            let rows = pixels.chunks_mut(window.width).skip(y.saturating_sub(window.y));
            let covers = stencil.cover.chunks(stencil.width).skip(window.y.saturating_sub(y));
            for (row, covers) in rows.zip(covers) {
                let row = row.iter_mut().skip(x.saturating_sub(window.x));
                for (pixel, &cover) in row.zip(covers.iter().skip(window.x.saturating_sub(x))) {
                    *pixel = blend(*pixel, colour, cover);
                }
            }
        };
        for mark in &scene.marks {
            match *mark {
                Mark::Block { area: Area { x, y, width, height }, radius, colour } => {
                    stamp(Figure::Block { width, height, radius }, x, y, colour);
                }
                Mark::Shade { area: Area { x, y, width, height }, colour } => {
                    stamp(Figure::Shade { width, height }, x, y, colour);
                }
                Mark::Label { area, height, ref text, colour } => {
                    let step = glyph_width(height);
                    let left = area.x + area.width.saturating_sub(text.chars().count() * step) / 2;
                    let top = area.y + (area.height - height) / 2;
                    for (place, character) in text.chars().enumerate() {
                        stamp(
                            Figure::Glyph { character, height },
                            left + place * step,
                            top,
                            colour,
                        );
                    }
                }
            }
        }
        pixels
    }
}

/// Lays `colour` over the one that `pixel` has most of.
fn blend(pixel: u8, colour: Colour, cover: u8) -> u8 {
    let under = match cover {
        0 => return pixel,
        OPAQUE => colour as u8,
        _ if pixel & OPAQUE > OPAQUE / 2 => pixel >> 4 & 3,
        _ => pixel >> 6,
    };
    under << 6 | (colour as u8) << 4 | cover
}

/// The red, green and blue of every pixel value.
pub(super) fn palette(accent: Rgb) -> Vec<u8> {
    let colours = colours(accent);
    let mix = |pixel: usize| {
        let (under, over, cover) = (colours[pixel >> 6], colours[pixel >> 4 & 3], pixel & 15);
        [0, 1, 2].map(|channel| {
            let [under, over] = [under[channel], over[channel]].map(usize::from);
            ((under * (15 - cover) + over * cover) / 15) as u8
        })
    };
    (0..256).flat_map(mix).collect()
}

pub(super) fn write_scene(out: impl Write, scene: &Scene) -> io::Result<()> {
    let (size, palette) = ([scene.width, scene.height], palette(scene.accent));
    write_png(out, size, png::BitDepth::Eight, &palette, |rows| {
        rows.write_all(&Painter::default().paint(scene, scene.area()))
    })
}

/// Writes a PNG whose rows `pixels` gives as places in `palette`.
pub(super) fn write_png(
    out: impl Write,
    [width, height]: [usize; 2],
    depth: png::BitDepth,
    palette: &[u8],
    pixels: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut encoder = png::Encoder::new(out, width as u32, height as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_depth(depth);
    encoder.set_palette(palette);
    // Filters work on differences, which mean nothing between places in a palette.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    pixels(&mut stream)?;
    stream.finish()?;
    Ok(writer.finish()?)
}
