//! Seeded picture puzzles, and photographs of them.

use std::array::from_fn;

use gridwit::Shape;
use gridwit::tiles::{Photo, PhotoReading};
use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::art::{self, Colour, KINDS, mix};

/// The side of a picture before it is cut up. 3, 4 and 5 divide it.
const PRINT: usize = 300;

pub struct Puzzle {
    pub side: usize,
    pub kind: usize,
    /// Where each cell's tile belongs.
    homes: Vec<usize>,
    /// The blank's home.
    hole: usize,
    print: Vec<Colour>,
    pub photo: Shot,
    pub finished: Shot,
}

/// A picture, and where a person would put its board's corners.
pub struct Shot {
    pub image: RgbImage,
    corners: [[f64; 2]; 4],
}

impl Puzzle {
    /// Sizes, kinds of picture, and forms of the finished picture take turns, so any 36 seeds in a
    /// row have one of each.
    pub fn new(seed: u64) -> Self {
        let dice = &mut ChaCha8Rng::seed_from_u64(seed);
        let (side, kind) = (3 + seed as usize % 3, seed as usize / 3 % KINDS.len());
        let art = art::paint(kind, dice);
        let place = |at: usize| at as f32 / PRINT as f32;
        let print: Vec<_> =
            (0..PRINT * PRINT).map(|at| art(place(at % PRINT), place(at / PRINT))).collect();
        let cells = side * side;
        let hole = if dice.random_bool(0.7) { cells - 1 } else { dice.random_range(0..cells) };
        let homes = scramble(dice, side, hole);

        let rim = dice.random_range(0.01..0.07);
        let rim_colour = mix([dice.random_range(0.0..255.0); 3], art::colour(dice), 0.3);
        let tray = mix([dice.random_range(0.0..255.0); 3], art::colour(dice), 0.3);
        // A rim either covers the edge of the tile's part of the picture, or frames all of it.
        let zoom = if dice.random() { 1.0 } else { 1.0 / (1.0 - 2.0 * rim) };
        let whole = |x: f32, y: f32| {
            let [x, y] = [x, y].map(|at| ((at * PRINT as f32) as usize).min(PRINT - 1));
            print[y * PRINT + x]
        };
        let board = |homes: &[usize], x: f32, y: f32| {
            let [x, y] = [x, y].map(|at| at * side as f32);
            let home = homes[y as usize * side + x as usize];
            let [u, v] = [x, y].map(|at| at - at as usize as f32 - 0.5);
            if home == hole {
                // The tiles above and to the left cast a shadow.
                mix(tray.map(|channel| 0.6 * channel), tray, 6.0 * (u.min(v) + 0.5))
            } else if u.abs().max(v.abs()) > 0.5 - rim {
                rim_colour.map(|channel| channel * if u + v < 0.0 { 1.1 } else { 0.8 })
            } else {
                let at =
                    |cell: usize, offset: f32| (cell as f32 + 0.5 + offset * zoom) / side as f32;
                whole(at(home % side, u), at(home / side, v))
            }
        };
        let photo = photograph(dice, &|x, y| board(&homes, x, y));
        let solved: Vec<_> = (0..cells).collect();
        let finished = match seed / 12 % 3 {
            0 => scan(&print),
            1 => photograph(dice, &whole),
            _ => photograph(dice, &|x, y| board(&solved, x, y)),
        };
        Self { side, kind, homes, hole, print, photo, finished }
    }

    pub fn read(&self, with_finished: bool) -> PhotoReading {
        let (shape, finished) = (Shape::new(self.side, self.side).unwrap(), self.finished.photo());
        self.photo.photo().read(shape, with_finished.then_some(&finished)).unwrap()
    }

    /// The cells that `reading` has wrong. With `lets_twins_swap`, a tile may take the place of
    /// one that is the same in the print, to within one level of 255 on average.
    pub fn mistakes(&self, reading: &PhotoReading, lets_twins_swap: bool) -> Vec<usize> {
        let solved = reading.goal().board(reading.board().shape()).unwrap();
        let is_right = |cell: usize| {
            let (tile, truth) = (reading.board().tiles()[cell], self.homes[cell]);
            let home = solved.tiles().iter().position(|&other| other == tile).unwrap();
            let is_alike = home == truth || lets_twins_swap && self.are_twins(home, truth);
            is_alike && (tile == 0) == (truth == self.hole)
        };
        (0..self.homes.len()).filter(|&cell| !is_right(cell)).collect()
    }

    fn are_twins(&self, a: usize, b: usize) -> bool {
        let width = PRINT / self.side;
        let part = |home: usize| {
            let first = home / self.side * width * PRINT + home % self.side * width;
            (0..width * width)
                .flat_map(move |at| self.print[first + at / width * PRINT + at % width])
        };
        part(a).zip(part(b)).map(|(a, b)| (a - b).abs()).sum::<f32>() < (3 * width * width) as f32
    }
}

impl Shot {
    fn photo(&self) -> Photo<'_> {
        let (width, height) = self.image.dimensions();
        let photo = Photo::new(width as usize, height as usize, self.image.as_raw());
        photo.unwrap().corners(self.corners).unwrap()
    }
}

/// Each cell's home after a long random walk of the blank.
fn scramble(dice: &mut ChaCha8Rng, side: usize, mut blank: usize) -> Vec<usize> {
    let mut homes: Vec<_> = (0..side * side).collect();
    for _ in 0..20_000 {
        let next = dice.random_range(0..homes.len() as u32) as usize;
        if (next / side).abs_diff(blank / side) + (next % side).abs_diff(blank % side) == 1 {
            homes.swap(blank, next);
            blank = next;
        }
    }
    homes
}

/// The print as a clean file.
fn scan(print: &[Colour]) -> Shot {
    let bytes = print.iter().flatten().map(|&channel| channel as u8).collect();
    let (image, side) = (RgbImage::from_raw(PRINT as u32, PRINT as u32, bytes), PRINT as f64);
    Shot { image: image.unwrap(), corners: [[0.0, 0.0], [side, 0.0], [side, side], [0.0, side]] }
}

/// `subject` on a table, turned and tilted, in uneven coloured light, with noise, as a JPEG.
fn photograph(dice: &mut ChaCha8Rng, subject: &dyn Fn(f32, f32) -> Colour) -> Shot {
    let side: u32 = dice.random_range(280..480);
    let mut within = |most: f32| dice.random_range(-most..most);
    let ((sin, cos), tilt) = (within(0.2).sin_cos(), [within(0.25), within(0.25)]);
    let (exposure, gamma) = (0.9 + within(0.2), 1.0 + within(0.15));
    let cast: Colour = from_fn(|_| exposure * (1.0 + within(0.1)));
    let (slope, vignette) = ([within(0.2), within(0.2)], 0.15 + within(0.15));
    let (haze, noise) = (10.0 + within(10.0), 5.0 + within(3.0));
    let (scale, middle) = (0.62 * side as f32, side as f32 / 2.0);
    let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]].map(|[u, v]: [f32; 2]| {
        let depth = 1.0 + tilt[0] * u + tilt[1] * v;
        let turned = [u * cos - v * sin, u * sin + v * cos];
        turned.map(|at| f64::from(middle + scale * (at / depth + within(0.02))))
    });
    let table = art::colour(dice);
    let seen = |x: f32, y: f32| {
        let [x, y] = [x, y].map(|at| (at - middle) / scale);
        let [u, v] = [x * cos + y * sin, y * cos - x * sin];
        let [u, v] = [u, v].map(|at| at / (1.0 - tilt[0] * u - tilt[1] * v));
        let colour = if u.abs().max(v.abs()) < 0.4999 { subject(u + 0.5, v + 0.5) } else { table };
        let light = 1.0 + slope[0] * x + slope[1] * y - vignette * (x * x + y * y);
        colour.map(|channel| channel * light)
    };
    let image = RgbImage::from_fn(side, side, |x, y| {
        let (x, y) = (x as f32, y as f32);
        let colour = mix(seen(x + 0.25, y + 0.25), seen(x + 0.75, y + 0.75), 0.5);
        image::Rgb(from_fn(|i| {
            // The difference of two uniform numbers has a variance of a sixth.
            let grain = noise * 6_f32.sqrt() * (dice.random::<f32>() - dice.random::<f32>());
            (255.0 * (colour[i] * cast[i] / 255.0).powf(gamma) + haze + grain) as u8
        }))
    });
    let mut file = Vec::new();
    JpegEncoder::new_with_quality(&mut file, dice.random_range(50..90))
        .encode_image(&image)
        .unwrap();
    Shot { image: image::load_from_memory(&file).unwrap().into_rgb8(), corners }
}
