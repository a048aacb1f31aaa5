//! Giving a draft its shape, and finding a blank that is written as nothing at all.

use std::borrow::Cow;
use std::ops::Range;

use super::fragment::BoardDraft;
use super::options::ReadOptions;
use super::row::Row;
use super::size::{checked, square_side};
use super::tile_set::TileSet;
use super::token::{Slot, Token};
use crate::{Cure, ReadError, Shape};

/// Returns the draft's shape, once its rows hold exactly that many cells.
pub(super) fn settle(draft: &mut BoardDraft, options: &ReadOptions) -> Result<Shape, ReadError> {
    let stated = draft.stated.as_ref().map(|(sides, place)| checked(*sides, place)).transpose()?;
    let wanted = stated.or(options.expected());
    let shape = match draft.flat {
        true => settle_flat(&mut draft.rows[0], wanted)?,
        false => settle_rows(&mut draft.rows, wanted)?,
    };
    let first = &draft.rows[0].place;
    match (stated.zip(draft.stated.as_ref()), options.size) {
        (Some((stated, (_, place))), _) if stated != shape => {
            Err(place.error(format!("the size is given as {stated}, but the rows make {shape}")))
        }
        (_, Some(size)) if size != shape => {
            let message = format!("this board is {shape}, not {size}: change the size");
            Err(first.error(message).with_cure(Cure::new("size")))
        }
        _ => checked([shape.rows(), shape.columns()], first),
    }
}

fn settle_flat(row: &mut Row, wanted: Option<Shape>) -> Result<Shape, ReadError> {
    let square = |cells| square_side(cells).and_then(|side| Shape::new(side, side).ok());
    let shape_of = |cells| {
        wanted.map_or_else(|| square(cells), |shape| Some(shape).filter(|_| shape.cells() == cells))
    };
    let count = row.width();
    if let Some(shape) = shape_of(count) {
        return Ok(shape);
    }
    if let Some(shape) = shape_of(count + 1).filter(|_| !TileSet::of(&row.slots).has_blank())
        && let Some(index) = empty_cell(row, None)
    {
        insert_blank(row, index);
        return Ok(shape);
    }
    let Some(shape) = wanted else { return Err(not_square(row)) };
    let cells = shape.cells();
    Err(row.place.error(format!("a {shape} board has {cells} cells, but this list has {count}")))
}

/// The fault of a flat list that is not square, with what would make a board of it.
fn not_square(row: &Row) -> ReadError {
    let (count, tiles) = (row.slots.len(), TileSet::of(&row.slots));
    let error =
        |advice| row.place.error(format!("a list of {count} cells is not square: {advice}"));
    let is_square = |cells| square_side(cells).is_some();
    if is_square(count - 1) && TileSet::of(&row.slots[1..]).is_complete() && !tiles.is_complete() {
        return error("if the first is an id, say where to find the board")
            .with_cure(Cure::new("column").example(format_args!("2-{count}")));
    }
    let rows = (1..=count.isqrt()).rfind(|&rows| count.is_multiple_of(rows)).unwrap_or(1);
    let lacks_blank = is_square(count + 1) && !tiles.has_blank();
    error(if lacks_blank { "write its blank as 0, or give its shape" } else { "give its shape" })
        .with_cure(Cure::new("size").example(format_args!("{rows}x{}", count / rows)))
}

fn settle_rows(rows: &mut Vec<Row>, wanted: Option<Shape>) -> Result<Shape, ReadError> {
    if let Cow::Owned(column) = as_column(rows, wanted) {
        *rows = column;
    }
    if rows.iter().any(|row| row.width() != rows[0].width()) {
        mend_ragged(rows, wanted)?;
    } else if let [row] = &mut rows[..]
        && !TileSet::of(&row.slots).has_blank()
        && let Some(index) = empty_cell(row, None)
    {
        insert_blank(row, index);
    }
    let sides = [rows.len(), rows[0].width()];
    // A list with one number a line is as flat as one on a single line.
    match wanted {
        Some(shape) if sides == [shape.cells(), 1] => Ok(shape),
        _ => checked(sides, &rows[rows.len() - 1].place),
    }
}

/// The rows with each word as one number, if they are a column rather than run-together digits.
fn as_column(rows: &[Row], wanted: Option<Shape>) -> Cow<'_, [Row]> {
    if rows.iter().any(|row| row.word.is_none()) {
        return Cow::Borrowed(rows);
    }
    let is_column = wanted.is_some_and(|shape| shape.cells() == rows.len())
        || rows.len() > 5
        || TileSet::of(rows.iter().flat_map(|row| &row.word)).is_complete();
    if is_column { rows.iter().filter_map(Row::unsplit).collect() } else { Cow::Borrowed(rows) }
}

/// Puts the blank into the one row that is short of it, or names the row that is at fault.
fn mend_ragged(rows: &mut [Row], wanted: Option<Shape>) -> Result<(), ReadError> {
    let count = |width| rows.iter().filter(|row| row.width() == width).count();
    let is_wanted = |width| wanted.is_some_and(|shape| shape.columns() == width);
    let has_blank = TileSet::of(rows.iter().flat_map(|row| &row.slots)).has_blank();
    // Of two rows that differ, the longer is right if the shorter may lack its blank.
    let rank = |row: &Row| {
        (is_wanted(row.width()), count(row.width()), if has_blank { 0 } else { row.width() })
    };
    let Some(model) = (0..rows.len()).rev().max_by_key(|&index| rank(&rows[index])) else {
        return Ok(());
    };
    let width = rows[model].width();
    let Some(odd) = rows.iter().position(|row| row.width() != width) else { return Ok(()) };
    let found = rows[odd].width();
    let may_lack_blank = !has_blank && found + 1 == width && count(width) + 1 == rows.len();
    if may_lack_blank && let Some(index) = empty_cell(&rows[odd], Some(&rows[model])) {
        insert_blank(&mut rows[odd], index);
        return Ok(());
    }
    let cells = if found == 1 { "cell" } else { "cells" };
    let advice = if may_lack_blank { "; if the blank belongs here, write it as 0" } else { "" };
    let message =
        format!("row {} has {found} {cells}, but row {} has {width}{advice}", odd + 1, model + 1);
    Err(rows[odd].place.error(message))
}

/// Where `row` shows an empty cell: between two tabs, beyond a separator that a `model` row of full
/// width lacks, or as a space under one of the model's columns.
fn empty_cell(row: &Row, model: Option<&Row>) -> Option<usize> {
    let text = &row.place.passage.text;
    let between =
        |pair: &[Slot]| &text[pair[0].span().end.min(pair[1].span().start)..pair[1].span().start];
    let gaps = row.slots.windows(2).map(between).enumerate();
    let mut double_tabs = gaps.filter(|(_, gap)| gap.matches('\t').count() == 2);
    if let (Some((index, _)), None) = (double_tabs.next(), double_tabs.next()) {
        return Some(index + 1);
    }
    let [lead, trail] = row.edges;
    let [usual_lead, usual_trail] = model.map_or([lead.min(trail); 2], |model| model.edges);
    match (lead > usual_lead, trail > usual_trail) {
        (true, false) => Some(0),
        (false, true) => Some(row.width()),
        _ => unfilled_column(row, model?),
    }
}

/// The one column of `model` that has spaces under it in `row`, if all the others line up.
fn unfilled_column(row: &Row, model: &Row) -> Option<usize> {
    let overlap = |(a, b): (&Slot, &Slot)| {
        let (a, b): (Range<usize>, Range<usize>) = (a.span(), b.span());
        a.start < b.end && b.start < a.end
    };
    let index = row.slots.iter().zip(&model.slots).take_while(|&pair| overlap(pair)).count();
    let under = row.place.passage.text.get(model.slots[index].span())?;
    let rest_lines_up = row.slots[index..].iter().zip(&model.slots[index + 1..]).all(overlap);
    (rest_lines_up && under.bytes().all(|byte| byte == b' ')).then_some(index)
}

fn insert_blank(row: &mut Row, index: usize) {
    let at = row.slots.get(index).map_or(row.place.span.end, |slot| slot.span().start);
    row.slots.insert(index, Slot::new(Token::Blank, at..at));
}
