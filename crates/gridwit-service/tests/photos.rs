//! Reads a few of the generated puzzles that `examples/read_photos` measures.

#[path = "../examples/read_photos/art.rs"]
mod art;
#[path = "../examples/read_photos/puzzle.rs"]
#[expect(dead_code, reason = "only the example reports by kind")]
mod puzzle;

use puzzle::Puzzle;

#[test]
fn photographs_are_matched_with_their_finished_pictures() {
    // A step of 7 meets every size, kind of picture and form of the finished picture.
    for seed in (0..12).map(|step| 7 * step) {
        let puzzle = Puzzle::new(seed);
        let reading = puzzle.read(true);
        assert_eq!(puzzle.mistakes(&reading, true), [0; 0], "seed {seed}");
        assert!(reading.is_solvable(), "seed {seed}");
    }
}

#[test]
fn most_small_pictures_are_proposed_exactly_from_their_edges() {
    let is_exact = |puzzle: &Puzzle| puzzle.mistakes(&puzzle.read(false), true).is_empty();
    let exact = (0..8).map(|step| Puzzle::new(3 * step)).filter(is_exact).count();
    assert!(exact > 4, "{exact} of 8");
}
