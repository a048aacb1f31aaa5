//! Pictures of boards and grids.
//!
//! Each game lays out a `Scene`: blocks and labels in four colours. `svg` writes a scene as text,
//! and `raster` paints it into a palette of 256 colours that PNG and GIF share. Labels are pen
//! strokes, so no font is needed. Large grids skip the scene and stream two bits a pixel.

mod animation;
mod blocks;
mod glyphs;
mod raster;
mod scene;
mod stones;
mod svg;
mod tiles;

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use gridwit::stones::Analysis;
use gridwit::tiles::{Board, Goal, Letters, Metric, Moves};
use serde::{Deserialize, Serialize};

use self::animation::Animation;
use self::scene::Scene;
use self::tiles::Layout;
use crate::error::{Error, Kind};

/// The most cells on a sheet, over all its boards.
const MOST_CELLS_ON_A_SHEET: usize = 20_000;
const MOST_SLIDES_IN_AN_ANIMATION: usize = 50_000;

/// A kind of picture file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    /// Scalable Vector Graphics.
    #[default]
    Svg,
    /// Portable Network Graphics.
    Png,
    /// The one format that animates.
    Gif,
}

/// A picture that is known to be within the limits, and has yet to be written.
pub struct Picture<'a> {
    content: Content<'a>,
    format: Format,
}

enum Content<'a> {
    Still(Scene),
    Slides(Layout, &'a Board, &'a Moves),
    BlockSlides(blocks::Layout<'a>, &'a gridwit::blocks::Moves),
    LargeGrid(&'a Analysis),
}

impl<'a> Picture<'a> {
    /// `board`, with the tiles that are in place tinted.
    pub fn of_board(board: &Board, goal: &Goal, format: Format) -> Result<Self, Error> {
        check_fit(board, goal)?;
        Ok(Self { content: Content::Still(Layout::new(board, goal).still(board)), format })
    }

    /// `moves` played on `board`: animated in a GIF, and otherwise a sheet of the boards.
    pub fn of_moves(
        board: &'a Board,
        goal: &Goal,
        moves: &'a Moves,
        metric: Metric,
        format: Format,
    ) -> Result<Self, Error> {
        check_fit(board, goal)?;
        let (mut played, mut path) = (board.clone(), moves.directions(Letters::Blank));
        let slides = path.len();
        if let Some(index) = path.position(|step| played.move_blank(step).is_none()) {
            return Err(Error::input(format!("slide {} has no tile to move", index + 1)));
        }
        let cells = (moves.length(metric) as usize + 1).saturating_mul(board.shape().cells());
        check_length(slides, cells, format)?;
        let content = match format {
            Format::Gif => Content::Slides(Layout::new(board, goal), board, moves),
            _ => Content::Still(tiles::sheet(board, goal, moves, metric)),
        };
        Ok(Self { content, format })
    }

    /// A board of blocks, with the places in `goal` shaded. `moves`, which must be legal, are
    /// animated in a GIF, and otherwise make a sheet of the boards.
    pub(crate) fn of_blocks(
        board: &'a gridwit::blocks::Board,
        goal: Option<&gridwit::blocks::Goal>,
        moves: Option<&'a gridwit::blocks::Moves>,
        format: Format,
    ) -> Result<Self, Error> {
        let layout = blocks::Layout::new(board, goal);
        let Some(moves) = moves else {
            return Ok(Self { content: Content::Still(layout.still()), format });
        };
        let slides = moves.as_slice().iter().map(|one| one.steps().len()).sum();
        check_length(slides, (moves.as_slice().len() + 1) * board.shape().cells(), format)?;
        let content = match format {
            Format::Gif => Content::BlockSlides(layout, moves),
            _ => Content::Still(layout.sheet(moves)),
        };
        Ok(Self { content, format })
    }

    /// A grid with its winning cells marked, as an SVG or a PNG.
    pub fn of_analysis(analysis: &'a Analysis, format: Format) -> Result<Self, Error> {
        if format == Format::Gif {
            return Err(Error::bad_value("format", "a grid is drawn as `svg` or `png`"));
        }
        let content =
            stones::outlined(analysis).map_or(Content::LargeGrid(analysis), Content::Still);
        Ok(Self { content, format })
    }

    /// Writes the picture's file.
    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        match (&self.content, self.format) {
            (Content::Still(scene), Format::Svg) => svg::write_scene(out, scene),
            (Content::Still(scene), Format::Png) => raster::write_scene(out, scene),
            (Content::Still(scene), Format::Gif) => Animation::open(out, scene, 0)?.finish(),
            (Content::Slides(layout, board, moves), _) => layout.animate(out, board, moves),
            (Content::BlockSlides(layout, moves), _) => layout.animate(out, moves),
            (Content::LargeGrid(analysis), Format::Svg) => stones::write_large_svg(out, analysis),
            (Content::LargeGrid(analysis), _) => stones::write_large_png(out, analysis),
        }
    }

    /// The picture as text: an SVG as it is, and any other format in Base64.
    pub fn to_text(&self) -> Result<String, Error> {
        let mut bytes = Vec::new();
        self.write(&mut bytes).map_err(|error| Error::new(Kind::Internal, error))?;
        Ok(match self.format {
            Format::Svg => String::from_utf8_lossy(&bytes).into_owned(),
            _ => BASE64_STANDARD.encode(bytes),
        })
    }

    /// The record of a `draw` operation.
    pub(crate) fn record(&self) -> Result<impl Serialize + use<>, Error> {
        #[derive(Serialize)]
        struct Record {
            format: Format,
            picture: String,
        }
        Ok(Record { format: self.format, picture: self.to_text()? })
    }
}

/// Refuses a solution of so many `slides`, whose boards have so many `cells`, if it is too long.
fn check_length(slides: usize, cells: usize, format: Format) -> Result<(), Error> {
    match format {
        Format::Gif if slides > MOST_SLIDES_IN_AN_ANIMATION => Err(Error::input(format!(
            "the solution has {slides} slides, and a GIF shows at most {MOST_SLIDES_IN_AN_ANIMATION}"
        ))),
        Format::Svg | Format::Png if cells > MOST_CELLS_ON_A_SHEET => Err(Error::input(format!(
            "the solution's boards have over {MOST_CELLS_ON_A_SHEET} cells in all, too many for one \
             picture; a GIF holds more"
        ))),
        _ => Ok(()),
    }
}

/// A goal that does not fit would pass for one that no tile has reached. The default goal is let
/// through, so that a board of look-alike tiles can be drawn without naming any.
fn check_fit(board: &Board, goal: &Goal) -> Result<(), Error> {
    if *goal != Goal::default() {
        goal.is_met_by(board)?;
    }
    Ok(())
}
