//! Boards from photographs and screenshots.

use std::fmt;
use std::io::Read;
use std::str::FromStr;

use gridwit::tiles::{Board, Goal, Photo, PhotoError, PhotoReading};
use gridwit::{Cell, Cure};
use image::RgbImage;
use serde::Serialize;

use crate::bitmap;
use crate::error::Error;
use crate::operation::Reply;
use crate::request::{Request, missing};
use crate::service::Service;

/// A place in a picture, written `X,Y`: pixels from its left and from its top.
#[derive(Clone, Copy, Debug)]
pub struct Corner([f64; 2]);

impl FromStr for Corner {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = |text: &str| text.trim().parse().ok().filter(|at: &f64| at.is_finite());
        let pair = text.split_once(',').and_then(|(x, y)| Some([number(x)?, number(y)?]));
        pair.map(Self).ok_or_else(|| format!("`{text}` is not a corner in pixels, such as 40,25"))
    }
}

/// A decoded picture, and where the board is in it.
pub struct PhotoFile {
    image: RgbImage,
    corners: Option<[[f64; 2]; 4]>,
}

impl PhotoFile {
    /// Decodes `input`. Without `corners`, the board fills it. Errors name neither field nor file.
    pub fn new(input: impl Read, corners: Option<&[Corner]>) -> Result<Self, Error> {
        let four = |corners: &[Corner]| {
            let miscount =
                |_| Error::input(format!("a board has 4 corners, not {}", corners.len()));
            <[Corner; 4]>::try_from(corners).map(|all| all.map(|one| one.0)).map_err(miscount)
        };
        let corners = corners.map(four).transpose()?;
        let file =
            Self { image: bitmap::decode(input).map_err(Error::input)?.into_rgb8(), corners };
        file.photo()?;
        Ok(file)
    }

    /// The picture as the library takes it.
    pub fn photo(&self) -> Result<Photo<'_>, PhotoError> {
        let (width, height) = self.image.dimensions();
        let photo = Photo::new(width as usize, height as usize, self.image.as_raw())?;
        self.corners.into_iter().try_fold(photo, Photo::corners)
    }
}

/// The record of a reading.
#[derive(Serialize)]
pub struct PhotoRecord<'a> {
    #[serde(flatten)]
    board: &'a Board,
    goal: &'a Goal,
    goal_tiles: Vec<Option<u32>>,
    solvable: bool,
    doubtful: &'a [Cell],
    likeliest_swap: [Cell; 2],
    corners: [[f64; 2]; 4],
}

impl<'a> PhotoRecord<'a> {
    /// Corners are rounded to a tenth of a pixel.
    pub fn new(reading: &'a PhotoReading) -> Result<Self, Error> {
        let (board, goal) = (reading.board(), reading.goal());
        Ok(Self {
            board,
            goal,
            goal_tiles: goal.cells(board.shape())?,
            solvable: reading.is_solvable(),
            doubtful: reading.doubtful(),
            likeliest_swap: reading.likeliest_swap(),
            corners: reading.corners().map(|corner| corner.map(|at| (at * 10.0).round() / 10.0)),
        })
    }
}

/// Text that the reader of boards takes. A goal other than the default is labelled in it.
impl fmt::Display for PhotoRecord<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (board, shape) = (self.board, self.board.shape());
        match self.goal {
            Goal::Last => write!(f, "{board}"),
            goal => write!(f, "start: {board}\ngoal: {}", goal.board(shape).or(Err(fmt::Error))?),
        }
    }
}

pub(super) const FIELDS: &str = "picture size finished corners finished_corners";

pub(super) fn read(service: &Service, request: &Request) -> Reply {
    let needed = || Error::input("a size is needed").with_cure(Cure::new("size").example("4x4"));
    let shape = request.shape("size")?.ok_or_else(needed)?;
    let picture = file(request, "picture", "corners")?.ok_or_else(|| missing("picture"))?;
    let finished = file(request, "finished", "finished_corners")?;
    let finished = finished.as_ref().map(PhotoFile::photo).transpose()?;
    service.json(PhotoRecord::new(&picture.photo()?.read(shape, finished.as_ref())?)?)
}

fn file(
    request: &Request,
    name: &'static str,
    corners_name: &'static str,
) -> Result<Option<PhotoFile>, Error> {
    let corners = corners(request, corners_name)?;
    let Some(field) = request.field(name) else {
        return if corners.is_some() { Err(missing(name)) } else { Ok(None) };
    };
    let bytes = field.text().ok_or_else(|| Error::bad_value(name, "expected a `data:` URL"))?;
    PhotoFile::new(bytes, corners.as_deref())
        .map(Some)
        .map_err(|error| Error::bad_value(name, error))
}

/// `"0,0 9,0 9,9 0,9"` or `[[0, 0], [9, 0], [9, 9], [0, 9]]`.
fn corners(request: &Request, name: &'static str) -> Result<Option<Vec<Corner>>, Error> {
    if let Ok(Some(text)) = request.get::<&str>(name) {
        let corners: Result<_, _> = text.split_whitespace().map(str::parse).collect();
        return corners.map(Some).map_err(|error| Error::bad_value(name, error));
    }
    Ok(request.get(name)?.map(|pairs: Vec<_>| pairs.into_iter().map(Corner).collect()))
}
