//! Seeded pictures for puzzles. Places go from 0 to 1, and colours from 0 to 255.

use std::array::from_fn;

use rand::Rng;
use rand_chacha::ChaCha8Rng;

pub type Colour = [f32; 3];
pub type Art = Box<dyn Fn(f32, f32) -> Colour>;

/// The kinds of picture that [`paint`] knows.
pub const KINDS: [&str; 4] = ["landscape", "plain sky", "cartoon", "texture"];

pub fn paint(kind: usize, dice: &mut ChaCha8Rng) -> Art {
    match kind {
        0 => landscape(dice, true),
        1 => landscape(dice, false),
        2 => {
            let [from, to] = [(); 2].map(|()| colour(dice));
            let slant: f32 = dice.random();
            let ground = move |x: f32, y: f32| mix(from, to, x * slant + y * (1.0 - slant));
            let count = dice.random_range(12..40);
            with_shapes(dice, Box::new(ground), count, 0.0, 0.2)
        }
        _ => {
            let (palette, seed) = ([(); 3].map(|()| colour(dice)), dice.random::<u16>().into());
            let scale = dice.random_range(3.0..9.0);
            Box::new(move |x, y| {
                let [a, b] = [seed, seed + 9].map(|seed| fractal(seed, x * scale, y * scale));
                mix(mix(palette[0], palette[1], 3.0 * a - 1.0), palette[2], 3.0 * b - 1.3)
            })
        }
    }
}

/// Ranges of hills under a sky. Without clouds, it changes only from top to bottom.
fn landscape(dice: &mut ChaCha8Rng, has_clouds: bool) -> Art {
    let seed: u32 = dice.random::<u16>().into();
    let zenith = mix([70.0, 130.0, 220.0], colour(dice), 0.3);
    let haze = mix(zenith, [235.0; 3], dice.random_range(0.1..0.8));
    let horizon = dice.random_range(0.25..0.55);
    let hills = [(); 3].map(|()| mix([70.0, 120.0, 50.0], colour(dice), 0.5));
    let scene = move |x: f32, y: f32| {
        let ridge = |range: u32| {
            horizon + 0.17 * range as f32 + 0.3 * (fractal(seed + 9 * range, 3.0 * x, 0.0) - 0.5)
        };
        if let Some(range) = (0..3).rev().find(|&range| y > ridge(range)) {
            let light = 0.7 + 0.6 * fractal(seed + 40, 12.0 * x, 18.0 * y);
            return hills[range as usize].map(|channel| channel * light);
        }
        let cloud = if has_clouds { 3.0 * fractal(seed + 50, 4.0 * x, 8.0 * y) - 1.1 } else { 0.0 };
        mix(mix(zenith, haze, y / horizon), [245.0; 3], cloud)
    };
    let count = dice.random_range(2..9);
    with_shapes(dice, Box::new(scene), count, horizon, 0.09)
}

/// `ground` under flat ellipses and rectangles, half of them upright, centred below `top`.
fn with_shapes(dice: &mut ChaCha8Rng, ground: Art, count: usize, top: f32, largest: f32) -> Art {
    let shape = |_| {
        let centre = [dice.random::<f32>(), dice.random_range(top..1.0)];
        let radii = [(); 2].map(|()| dice.random_range(0.02..largest));
        let angle: f32 = if dice.random() { 0.0 } else { dice.random_range(0.0..3.0) };
        (centre, radii, angle.sin_cos(), dice.random::<bool>(), colour(dice))
    };
    let shapes: Vec<_> = (0..count).map(shape).collect();
    Box::new(move |x, y| {
        let hit = shapes.iter().find(|([cx, cy], [width, height], (sin, cos), is_round, _)| {
            let u = ((x - cx) * cos + (y - cy) * sin) / width;
            let v = ((y - cy) * cos - (x - cx) * sin) / height;
            if *is_round { u * u + v * v < 1.0 } else { u.abs().max(v.abs()) < 1.0 }
        });
        hit.map_or_else(|| ground(x, y), |shape| shape.4)
    })
}

pub fn colour(dice: &mut ChaCha8Rng) -> Colour {
    from_fn(|_| dice.random_range(10.0..245.0))
}

pub fn mix(from: Colour, to: Colour, part: f32) -> Colour {
    from_fn(|i| from[i] + (to[i] - from[i]) * part.clamp(0.0, 1.0))
}

/// Four octaves of value noise, from 0 to 1.
pub fn fractal(seed: u32, x: f32, y: f32) -> f32 {
    let octave = |octave: u32| {
        let scale = (1 << octave) as f32;
        let [x, y] = [x, y].map(|at| (at + 8.0) * scale);
        let knot = |right: u32, down: u32| {
            let key = (x as u32 + right) ^ (y as u32 + down) << 10 ^ (seed + octave) << 20;
            let key = key.wrapping_mul(0x9e37_79b1);
            ((key ^ key >> 15).wrapping_mul(0x85eb_ca6b) >> 8) as f32 / (1 << 24) as f32
        };
        let [u, v] = [x, y].map(|at| at - at as u32 as f32).map(|t| t * t * (3.0 - 2.0 * t));
        let [top, bottom] = [0, 1].map(|down| knot(0, down) * (1.0 - u) + knot(1, down) * u);
        (top * (1.0 - v) + bottom * v) / scale
    };
    (0..4).map(octave).sum::<f32>() / 1.875
}
