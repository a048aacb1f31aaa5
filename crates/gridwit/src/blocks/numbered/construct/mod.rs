//! A solution for every solvable floor, without search. It takes O(n³) steps on n cells, which the
//! narrowest floors need.
//!
//! 1. The blanks go where they must end.
//! 2. With several blanks, [`swap`] brings each room the tiles that belong in it.
//! 3. Each room is sorted by [`ears`], down to a last three paths that [`theta`] sorts, and each ring
//!    is turned. With one blank, that is all.
//! 4. With several, [`swap`] puts right what is left.

mod ears;
mod failure;
mod swap;
mod theta;

pub(super) use self::failure::Failure;
use super::components::{Components, Kind};
use super::floor::{BLANK, Floor, Hop, blanks, is_astray};
use super::slider::Slider;
use crate::blocks::job::Job;

/// The steps that take solvable `tiles` home. The job's deadline does not apply.
pub(super) fn solve(floor: &Floor, tiles: &[u16], job: &Job) -> Result<Vec<Hop>, Failure> {
    let mut slider = Slider::new(floor, tiles);
    slider.gather();
    if let Some(root) = slider.tiles.iter().position(|&tile| tile == BLANK) {
        let components = Components::new(floor, root);
        if floor.is_ring() {
            turn_ring(&mut slider, &components.around(floor, 0));
        } else if blanks(tiles) == 1 {
            sort_components(&mut slider, &components, job)?;
        } else {
            fill_rooms(&mut slider, &components, job)?;
            sort_components(&mut slider, &components, job)?;
            slider.gather();
            for home in 0..floor.len() {
                if is_astray(&slider.tiles, home) {
                    let stranger = slider.tiles[home];
                    swap::swap(&mut slider, home as u16, stranger, job)?;
                }
            }
        }
    }
    let is_solved = !(0..floor.len()).any(|cell| is_astray(&slider.tiles, cell));
    if is_solved { Ok(slider.finish()) } else { Err(Failure::Stuck) }
}

/// Swaps each tile that belongs in a room, and is outside it, for one that does not belong there.
fn fill_rooms(slider: &mut Slider, components: &Components, job: &Job) -> Result<(), Failure> {
    let rooms = components.list.iter().enumerate().filter(|(_, room)| room.kind == Kind::Room);
    for (number, room) in rooms {
        let is_outside = |cell: usize| components.owner(cell) != Some(number);
        for &home in &room.cells {
            if slider.is_home[home] && is_outside(slider.cell_of(home as u16)) {
                let from = slider.cell_of(home as u16);
                let is_stranger = |tile: u16| tile != BLANK && is_outside(tile.into());
                let is_end = |cell| !is_outside(cell) && is_stranger(slider.tiles[cell]);
                let route = slider.router.route([from], |_| true, is_end).ok_or(Failure::Stuck)?;
                let stranger = slider.tiles[route[route.len() - 1]];
                swap::swap(slider, home as u16, stranger, job)?;
            }
        }
    }
    Ok(())
}

/// Takes the root's blank to each component, sorts that as far as one blank can, and takes it back.
fn sort_components(slider: &mut Slider, components: &Components, job: &Job) -> Result<(), Failure> {
    let floor = slider.floor;
    for (number, component) in components.list.iter().enumerate() {
        let is_sorted = !component.cells.iter().any(|&cell| is_astray(&slider.tiles, cell));
        if is_sorted || component.kind == Kind::Bridge {
            continue;
        }
        let way_in = slider.router.route([components.root], |_| true, |at| at == component.entry);
        let way_in = way_in.ok_or(Failure::Stuck)?;
        slider.walk(&way_in);
        let wanted = Vec::from_iter(0..floor.len() as u16);
        if component.kind == Kind::Ring {
            let ring = [&[component.entry], &components.around(floor, number)[..]].concat();
            theta::turn(slider, &ring, &wanted);
        } else {
            let inside = Vec::from_iter((0..floor.len()).map(|cell| components.has(number, cell)));
            ears::sort(slider, &inside, component.entry, wanted, job)?;
        }
        slider.walk_back(&way_in);
    }
    Ok(())
}

/// On a floor that is one `ring`, with the blanks gathered, slides all tiles the shorter way round.
fn turn_ring(slider: &mut Slider, ring: &[usize]) {
    let mut ring = ring.to_vec();
    let way_home = |slider: &Slider, ring: &[usize]| {
        let mut places = vec![0; ring.len()];
        ring.iter().enumerate().for_each(|(place, &cell)| places[cell] = place);
        let steps = |cell: usize| match slider.tiles[cell] {
            BLANK => 0,
            home => (places[usize::from(home)] + ring.len() - places[cell]) % ring.len(),
        };
        ring.iter().map(|&cell| steps(cell)).sum::<usize>()
    };
    let forwards = way_home(slider, &ring);
    ring.reverse();
    if way_home(slider, &ring) > forwards {
        ring.reverse();
    }
    let mut has_moved = true;
    while std::mem::take(&mut has_moved) {
        for place in (0..ring.len()).rev() {
            let (from, to) = (ring[place], ring[(place + 1) % ring.len()]);
            if is_astray(&slider.tiles, from) && slider.is_blank(to) {
                slider.step(from, to);
                has_moved = true;
            }
        }
    }
}
