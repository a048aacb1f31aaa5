//! Fits the weights of the networks that score the library's beam search.
//!
//! This command makes all the library's weights again, in about an hour and a half of one core:
//!
//! ```text
//! cargo run --release -p gridwit-fit -- crates/gridwit/src/tiles/suboptimal/network/weights
//! ```
//!
//! Names after the folder, such as `7x7` or `5x5-multi`, choose among the networks. `7x7=2000` fits
//! for that many batches instead, to try out a change.

use std::error::Error;
use std::path::Path;

use gridwit::tiles::{Metric, fit_weights};

/// Each network's name, side, metric and batches.
const NETWORKS: [(&str, usize, Metric, usize); 8] = [
    ("5x5", 5, Metric::Single, 20_000),
    ("6x6", 6, Metric::Single, 45_000),
    ("7x7", 7, Metric::Single, 75_000),
    ("12x12", 12, Metric::Single, 24_000),
    ("5x5-multi", 5, Metric::Multi, 5_000),
    ("6x6-multi", 6, Metric::Multi, 6_000),
    ("7x7-multi", 7, Metric::Multi, 8_000),
    ("12x12-multi", 12, Metric::Multi, 7_000),
];

fn main() -> Result<(), Box<dyn Error>> {
    let mut arguments = std::env::args().skip(1);
    let folder = arguments.next().ok_or("usage: gridwit-fit FOLDER [NETWORK[=BATCHES]]...")?;
    let chosen: Vec<_> = arguments.map(|argument| choose(&argument)).collect::<Result<_, _>>()?;
    let networks = if chosen.is_empty() { &NETWORKS[..] } else { &chosen };
    std::fs::create_dir_all(&folder).map_err(|error| format!("cannot make {folder}: {error}"))?;
    for &(name, side, metric, batches) in networks {
        let report =
            |batch, error| eprintln!("{name}, batch {batch}: typical error {error:.2} moves");
        let bytes =
            fit_weights(side, metric, batches, &report).ok_or("no network has that side")?;
        let file = Path::new(&folder).join(format!("{name}.bin"));
        std::fs::write(&file, bytes)
            .map_err(|error| format!("cannot write {}: {error}", file.display()))?;
    }
    Ok(())
}

fn choose(argument: &str) -> Result<(&'static str, usize, Metric, usize), String> {
    let (name, batches) = argument.split_once('=').map_or((argument, None), |(a, b)| (a, Some(b)));
    let known = NETWORKS.into_iter().find(|network| network.0 == name);
    let names = NETWORKS.map(|network| network.0).join(", ");
    let mut network = known.ok_or(format!("no network is named `{name}`: choose from {names}"))?;
    if let Some(batches) = batches {
        network.3 = batches.parse().map_err(|_| format!("`{batches}` is no number of batches"))?;
    }
    Ok(network)
}
