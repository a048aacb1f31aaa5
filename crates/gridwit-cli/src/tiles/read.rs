//! `gridwit tiles read`

use std::io::Write;
use std::path::PathBuf;

use clap::{ArgAction, Args};
use gridwit::Shape;
use gridwit_service::tiles::{Corner, PhotoFile, PhotoRecord};

use crate::frame::{Console, Failure, Outcome, Source};

#[derive(Args)]
#[command(after_help = "\
Corners are those of the tiles, without the frame: top left, top right, bottom right, bottom left.
Each is in pixels from the picture's top left, and may be off by a tenth of a tile.

Examples:
  gridwit tiles read now.png --size 5x5 --finished done.png | gridwit tiles solve
  gridwit tiles read table.jpg --size 4x4 --finished box.jpg --corners 410,220 1630,260 1700,1490 350,1450")]
pub(crate) struct Read {
    /// A photograph or a screenshot of the puzzle: PNG, JPEG or PNM; - is standard input
    picture: PathBuf,
    /// The board's rows and columns, from 2 to 10 each
    #[arg(long, value_name = "RxC")]
    size: Shape,
    /// The picture that the tiles should make [default: a guess, by how their edges continue]
    #[arg(long, value_name = "PICTURE")]
    finished: Option<PathBuf>,
    /// The board's four corners [default: the picture's]
    #[arg(long, value_name = "X,Y", num_args = 4, action = ArgAction::Set, allow_hyphen_values = true)]
    corners: Option<Vec<Corner>>,
    /// The same in the finished picture
    #[arg(long, value_name = "X,Y", num_args = 4, action = ArgAction::Set, allow_hyphen_values = true)]
    #[arg(requires = "finished")]
    finished_corners: Option<Vec<Corner>>,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
}

impl Read {
    pub(super) fn run(self, console: &Console) -> Outcome {
        let (source, finished) = (Source::file(self.picture), self.finished.map(Source::file));
        finished.iter().try_for_each(|finished| source.check_apart_from(finished))?;
        let open = |source: &Source, corners: &Option<Vec<Corner>>| {
            PhotoFile::new(source.open(console)?, corners.as_deref())
                .map_err(|error| Failure::usage(format!("{}: {error}", source.name())))
        };
        let picture = open(&source, &self.corners)?;
        let finished = finished.map(|source| open(&source, &self.finished_corners)).transpose()?;
        let finished = finished.as_ref().map(PhotoFile::photo).transpose()?;
        let reading = picture.photo()?.read(self.size, finished.as_ref())?;
        let record = PhotoRecord::new(&reading)?;
        if self.json {
            return console.json(&record);
        }
        writeln!(console.out(), "{record}")?;
        if finished.is_none() {
            console.note("without --finished this is a guess, and often wrong");
        }
        if !reading.doubtful().is_empty() {
            let cells: Vec<_> = reading.doubtful().iter().map(ToString::to_string).collect();
            console.note(format_args!("check the tiles at {}", cells.join(" ")));
        }
        if !reading.is_solvable() {
            let [first, second] = reading.likeliest_swap();
            console.note(format_args!(
                "as read, this is unsolvable; most likely the tiles at {first} and {second} were taken for each other"
            ));
        }
        Ok(())
    }
}
