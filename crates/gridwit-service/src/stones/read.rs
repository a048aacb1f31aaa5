//! Grids from any input: text, a table under a header, or a picture.

use std::io::{BufRead, Cursor, Read};

use gridwit::stones::Grid;
use gridwit::{Cell, Entry, ReadError, Shape};

use super::options::Options;
use crate::{bitmap, dataset};

type Entries<'a, T> = Box<dyn Iterator<Item = Entry<T>> + 'a>;

impl Options {
    /// Reads any number of grids from text, or one from a picture, in which a dark pixel is a wall.
    pub fn read<'a>(&self, mut input: impl BufRead + 'a) -> Entries<'a, Grid> {
        let mut head = Vec::new();
        let first = input.fill_buf().map(|bytes| bytes.first().copied().unwrap_or(0));
        // With free cells of this letter, the text may begin as a picture does.
        let is_cell = |byte| self.free.as_ref().is_some_and(|free| free.contains(char::from(byte)));
        let length =
            first.map(|first| if is_cell(first) { 0 } else { bitmap::signature_length(first) });
        if let Err(error) =
            length.and_then(|length| (&mut input).take(length as u64).read_to_end(&mut head))
        {
            return fault(ReadError::at_line(1, format!("reading failed: {error}")));
        }
        let is_picture = bitmap::is_picture(&head);
        let (input, reader) = (Cursor::new(head).chain(input), self.reader());
        if !is_picture {
            return self.under_header(input, |input| Box::new(reader.read(input)));
        }
        let note = self.free.as_ref().map(|_| "in a picture, light cells are free".into());
        match picture_grid(input) {
            Ok(board) => {
                Box::new(note.map(Entry::Note).into_iter().chain([Entry::Board { line: 1, board }]))
            }
            Err(message) => fault(ReadError::at_line(1, message)),
        }
    }

    /// Reads grids of text that each hold `mark`, where the first stone is.
    pub fn read_with_start<'a>(
        &self,
        input: impl BufRead + 'a,
        mark: char,
    ) -> Entries<'a, (Grid, Cell)> {
        self.under_header(input, |input| Box::new(self.reader().read_with_start(input, mark)))
    }

    fn under_header<'a, T: 'a>(
        &self,
        input: impl BufRead + 'a,
        read: impl FnOnce(Box<dyn BufRead + 'a>) -> Entries<'a, T>,
    ) -> Entries<'a, T> {
        match self.header {
            true => dataset::without_header(input).map_or_else(fault, |rest| read(Box::new(rest))),
            false => read(Box::new(input)),
        }
    }
}

fn fault<'a, T: 'a>(error: ReadError) -> Entries<'a, T> {
    Box::new([Entry::Fault { line: error.line(), error }].into_iter())
}

/// A cell for each pixel. It is free if it is at least half as bright as white, on a white page.
fn picture_grid(input: impl Read) -> Result<Grid, String> {
    let picture = bitmap::decode(input)?.into_luma_alpha8();
    let is_light =
        |[grey, opacity]: [u8; 2]| u32::from(255 - grey) * u32::from(opacity) < 128 * 255;
    let free: Vec<bool> = picture.pixels().map(|pixel| is_light(pixel.0)).collect();
    let shape = Shape::new(picture.height() as usize, picture.width() as usize);
    Grid::new(shape.map_err(|error| error.to_string())?, &free).map_err(|error| error.to_string())
}
