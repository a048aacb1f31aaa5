//! Measures how often generated photographs of picture puzzles are read exactly.
//!
//!     cargo run --release --example read_photos -- FIRST_SEED COUNT [FOLDER]
//!
//! Seeds below 1000 are for tuning, and the others for reporting. FOLDER gets the pictures of each
//! puzzle that is misread even with its finished picture.

mod art;
mod puzzle;

use std::collections::BTreeMap;
use std::error::Error;

use puzzle::Puzzle;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [first, count, folder @ ..] = arguments.as_slice() else {
        return Err("usage: read_photos FIRST_SEED COUNT [FOLDER]".into());
    };
    let mut tallies = BTreeMap::<_, [usize; 6]>::new();
    for seed in (first.parse()?..).take(count.parse()?) {
        let puzzle = Puzzle::new(seed);
        for with_finished in [true, false] {
            let reading = puzzle.read(with_finished);
            let is_exact = puzzle.mistakes(&reading, true).is_empty();
            let is_strict = puzzle.mistakes(&reading, false).is_empty();
            let (is_doubted, is_solvable) = (!reading.doubtful().is_empty(), reading.is_solvable());
            let silent = !is_exact && !is_doubted;
            let counts = [true, is_exact, is_strict, is_doubted, silent, !is_solvable];
            for group in [&format!("{0}x{0}", puzzle.side), art::KINDS[puzzle.kind], "all"] {
                let tally = tallies.entry((!with_finished, group.to_owned())).or_default();
                tally.iter_mut().zip(counts).for_each(|(sum, count)| *sum += usize::from(count));
            }
            if let ([folder], true) = (folder, with_finished && !is_exact) {
                puzzle.photo.image.save(format!("{folder}/{seed}.png"))?;
                puzzle.finished.image.save(format!("{folder}/{seed}-finished.png"))?;
                let wrong = puzzle.mistakes(&reading, true);
                eprintln!("seed {seed}: {} has cells {wrong:?} wrong", reading.board());
            }
        }
    }
    println!(
        "finished\tpuzzles\tcount\texact\tin numbers too\tdoubted\twrong, undoubted\tunsolvable"
    );
    for ((is_without, group), tally) in tallies {
        let finished = if is_without { "without" } else { "with" };
        println!("{finished}\t{group}\t{}", tally.map(|count| count.to_string()).join("\t"));
    }
    Ok(())
}
