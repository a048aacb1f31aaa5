//! Digits and Latin letters, each one stroke of a round pen, so that painting them needs no font.
//!
//! The pen never lifts: it goes back over its own line to reach a branch.

/// A glyph's width, where its height is 1.
pub(super) const WIDTH: f32 = 0.6;

/// Part of an ellipse: its centre, its radii, and its first and last angle in degrees, clockwise
/// from the right. The pen goes straight from the end of one curve to the start of the next.
struct Curve([f32; 2], [f32; 2], [u16; 2]);

const fn point(x: f32, y: f32) -> Curve {
    Curve([x, y], [0.0, 0.0], [0, 0])
}

const DIGITS: [&[Curve]; 10] = [
    &[
        Curve([0.3, 0.36], [0.3, 0.36], [180, 360]),
        Curve([0.3, 0.64], [0.3, 0.36], [0, 180]),
        point(0.0, 0.36),
    ],
    &[point(0.1, 0.2), point(0.38, 0.0), point(0.38, 1.0)],
    &[Curve([0.3, 0.27], [0.28, 0.27], [190, 400]), point(0.02, 1.0), point(0.6, 1.0)],
    &[Curve([0.29, 0.24], [0.27, 0.24], [200, 450]), Curve([0.29, 0.74], [0.31, 0.26], [270, 520])],
    &[point(0.47, 1.0), point(0.47, 0.0), point(0.0, 0.72), point(0.62, 0.72)],
    &[point(0.55, 0.0), point(0.12, 0.0), Curve([0.29, 0.68], [0.31, 0.32], [228, 510])],
    &[point(0.38, 0.0), Curve([0.3, 0.69], [0.3, 0.31], [210, 570])],
    &[point(0.0, 0.0), point(0.6, 0.0), point(0.2, 1.0)],
    &[Curve([0.3, 0.23], [0.25, 0.23], [90, 450]), Curve([0.3, 0.73], [0.3, 0.27], [270, 630])],
    &[point(0.22, 1.0), Curve([0.3, 0.31], [0.3, 0.31], [30, 390])],
];

/// `A` to `Z` and `a` to `z`, as the points that the pen joins. A point is two characters: how many
/// tenths it lies across, and how many down, with `X` for ten. Descenders end on the baseline.
#[rustfmt::skip]
const LETTERS: [&str; 52] = [
    "0X 30 6X 57 17", "05 45 53 52 40 00 0X 4X 68 67 45", "62 51 40 20 11 03 07 19 2X 4X 59 68",
    "00 30 51 63 67 59 3X 0X 00", "60 00 05 55 05 0X 6X", "60 00 05 55 05 0X",
    "62 51 40 20 11 03 07 19 2X 4X 69 65 35", "00 0X 05 65 60 6X", "10 50 30 3X 1X 5X",
    "50 58 49 3X 2X 19 08", "00 0X 06 60 24 6X", "00 0X 6X", "0X 00 36 60 6X", "0X 00 6X 60",
    "20 11 03 07 19 2X 4X 59 67 63 51 40 20", "0X 00 40 62 64 46 06",
    "59 67 63 51 40 20 11 03 07 19 2X 4X 59 37 6X", "0X 00 40 62 63 45 05 35 6X",
    "61 40 20 01 03 14 56 67 69 4X 2X 09", "00 60 30 3X", "00 07 19 2X 4X 59 67 60", "00 3X 60",
    "00 1X 34 5X 60", "00 6X 35 60 0X", "00 35 60 35 3X", "00 60 0X 6X",
    "14 23 43 54 5X 56 26 07 09 2X 58", "00 0X 08 2X 4X 68 65 43 23 05", "54 43 23 05 08 2X 4X 59",
    "60 6X 68 4X 2X 08 05 23 43 65", "06 66 65 43 23 05 08 2X 4X 59", "50 30 21 2X 24 04 54",
    "63 41 21 03 04 26 46 64 61 68 4X 2X 19", "00 0X 05 23 43 65 6X", "13 33 3X 1X 5X",
    "21 41 48 3X 1X", "10 1X 17 53 26 5X", "20 29 3X 4X", "0X 03 04 23 34 3X 34 53 64 6X",
    "03 0X 05 23 43 65 6X", "23 05 08 2X 4X 68 65 43 23", "0X 01 03 21 41 63 65 47 27 05",
    "6X 61 63 41 21 03 05 27 47 65", "13 1X 16 33 53", "54 43 23 14 15 58 59 4X 2X 19",
    "20 23 03 53 23 29 3X 5X", "03 08 2X 4X 68 63 6X", "03 3X 63", "03 1X 35 5X 63",
    "03 6X 37 63 0X", "01 37 61 2X 0X", "03 63 0X 6X",
];

/// The points through which the pen passes. A character that has no glyph has none.
pub(super) fn stroke(character: char) -> Vec<[f32; 2]> {
    let after = |first: char| character as usize - first as usize;
    match character {
        '0'..='9' => curved(DIGITS[after('0')]),
        'A'..='Z' => straight(LETTERS[after('A')]),
        'a'..='z' => straight(LETTERS[26 + after('a')]),
        _ => Vec::new(),
    }
}

fn straight(points: &str) -> Vec<[f32; 2]> {
    let tenths = |digit: u8| f32::from((digit - b'0').min(10)) / 10.0;
    points.as_bytes().chunks(3).map(|point| [tenths(point[0]), tenths(point[1])]).collect()
}

fn curved(curves: &[Curve]) -> Vec<[f32; 2]> {
    let points = |&Curve([x, y], [across, down], [first, last]): &Curve| {
        (first..last).step_by(10).chain([last]).map(move |degrees| {
            let (sine, cosine) = f32::from(degrees).to_radians().sin_cos();
            [x + across * cosine, y + down * sine]
        })
    };
    curves.iter().flat_map(points).collect()
}

/// How far a point lies from a stroke.
pub(super) fn distance(stroke: &[[f32; 2]], [x, y]: [f32; 2]) -> f32 {
    let from_segment = |ends: &[[f32; 2]]| {
        let (dx, dy) = (ends[1][0] - ends[0][0], ends[1][1] - ends[0][1]);
        let (x, y) = (x - ends[0][0], y - ends[0][1]);
        let along = ((x * dx + y * dy) / (dx * dx + dy * dy).max(f32::EPSILON)).clamp(0.0, 1.0);
        (x - along * dx).hypot(y - along * dy)
    };
    stroke.windows(2).map(from_segment).fold(f32::INFINITY, f32::min)
}
