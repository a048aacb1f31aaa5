//! The perspective map from the unit square onto a quadrilateral, in closed form (Heckbert 1989).

/// `[x, y]`, with y downward.
pub(super) type Point = [f32; 2];
/// Four corners, clockwise from the top left.
pub(super) type Quad = [Point; 4];

/// Whether `quad` turns right at every corner, so that it is convex.
pub(super) fn is_clockwise(quad: &Quad) -> bool {
    (0..4).all(|at| {
        let [a, b, c] = [0, 1, 2].map(|step| quad[(at + step) % 4]);
        (b[0] - a[0]) * (c[1] - b[1]) > (b[1] - a[1]) * (c[0] - b[0])
    })
}

/// The map that takes the unit square's corners to those of a convex `quad`.
pub(super) fn onto([a, b, c, d]: Quad) -> impl Fn(Point) -> Point {
    let cross = |p: Point, q: Point| p[0] * q[1] - p[1] * q[0];
    let [right, bottom] = [b, d].map(|end| [end[0] - c[0], end[1] - c[1]]);
    let skew = [0, 1].map(|axis| a[axis] - b[axis] + c[axis] - d[axis]);
    let [g, h] = [cross(skew, bottom), cross(right, skew)].map(|part| part / cross(right, bottom));
    move |[u, v]| {
        let weights = [1.0 - u - v, u * (1.0 + g), v * (1.0 + h)];
        let depth = 1.0 + g * u + h * v;
        [0, 1].map(|i| (weights[0] * a[i] + weights[1] * b[i] + weights[2] * d[i]) / depth)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn corners_go_to_corners_and_the_centre_to_where_the_diagonals_cross() {
        let quad = [[2.0, 0.0], [4.0, 0.0], [6.0, 4.0], [0.0, 4.0]];
        let square = [[0.0, 0.0], [1.0, 0.0], [1.0, 1.0], [0.0, 1.0], [0.5, 0.5]];
        for (from, to) in square.into_iter().zip(quad.into_iter().chain([[3.0, 1.0]])) {
            let [x, y] = onto(quad)(from);
            assert!((x - to[0]).hypot(y - to[1]) < 1e-4, "{from:?} went to {x},{y}");
        }
    }
}
