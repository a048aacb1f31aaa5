//! The counts of a census, with a bar for each.

use std::io::{self, Write};

use indicatif::HumanCount;

/// The longest bar, in characters. With the widest counts, a line then fits 80 columns.
const BAR_WIDTH: u64 = 50;
const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];

/// Prints how many `things` are at each distance.
pub(crate) fn print(out: &mut impl Write, things: &str, counts: &[u64]) -> io::Result<()> {
    let most = counts.iter().copied().max().unwrap_or(1);
    let width = HumanCount(most).to_string().len().max(things.len());
    writeln!(out, "Distance  {things:>width$}")?;
    for (distance, &count) in counts.iter().enumerate() {
        let eighths = (8 * BAR_WIDTH * count).div_ceil(most) as usize;
        let (count, bar) = (HumanCount(count).to_string(), "█".repeat(eighths / 8));
        writeln!(out, "{distance:>8}  {count:>width$}  {bar}{}", EIGHTHS[eighths % 8])?;
    }
    Ok(())
}
