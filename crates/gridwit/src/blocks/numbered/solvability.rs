//! Whether tiles can reach their homes, decided without search.
//!
//! First the blanks go where they must end, which can always be done and undone. What is left is a
//! permutation of the tiles.
//!
//! With one blank (Wilson 1974), no tile leaves its biconnected component. Those on bridges cannot
//! move, those on a ring keep their cyclic order, and any other component allows just the even
//! permutations: a grid is bipartite, so it has neither odd loops nor Wilson's exceptional graph.
//!
//! With several (Kornhauser, Miller and Spirakis 1984), parity is gone. Two tiles swap at a junction
//! when one stands on it, the other beside it, and two more of its neighbours are empty. So the
//! tiles fall into classes by the junctions that they can use, and each class takes any order.

use super::components::{Components, Kind};
use super::floor::{BLANK, Floor, blanks, is_astray};
use super::slider::Slider;

/// Why tiles cannot reach their homes. Each names tiles by their homes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Obstacle {
    /// The tile cannot get past others to its home.
    Blocked(u16),
    /// The tile is on a ring whose tiles are in the wrong cyclic order.
    RingOrder(u16),
    /// The tiles of a component are an odd permutation. Swapping these two would make it even.
    Parity([u16; 2]),
}

/// What keeps `tiles` from their homes, if anything does.
pub(super) fn obstacle(floor: &Floor, tiles: &[u16]) -> Option<Obstacle> {
    let mut slider = Slider::new(floor, tiles);
    slider.gather();
    let tiles = &slider.tiles;
    let astray = (0..tiles.len()).find(|&cell| is_astray(tiles, cell))?;
    let Some(root) = tiles.iter().position(|&tile| tile == BLANK) else {
        return Some(Obstacle::Blocked(tiles[astray]));
    };
    let components = Components::new(floor, root);
    if blanks(tiles) == 1 || floor.is_ring() {
        return blocked(tiles, |cell| components.owner(cell))
            .or_else(|| wrong_order(floor, &components, tiles));
    }
    let classes = classes(floor, &components, tiles);
    blocked(tiles, |cell| classes[cell])
}

/// The first tile that is away from home and not in its home's class.
fn blocked(tiles: &[u16], class: impl Fn(usize) -> Option<usize>) -> Option<Obstacle> {
    let is_blocked = |&cell: &usize| {
        is_astray(tiles, cell)
            && (class(cell).is_none() || class(cell) != class(tiles[cell].into()))
    };
    (0..tiles.len()).filter(is_blocked).map(|cell| tiles[cell]).min().map(Obstacle::Blocked)
}

/// The first component whose tiles are its own, but in an order that sliding cannot mend.
fn wrong_order(floor: &Floor, components: &Components, tiles: &[u16]) -> Option<Obstacle> {
    components.list.iter().enumerate().find_map(|(number, component)| match component.kind {
        Kind::Bridge => None,
        Kind::Ring => {
            let mut cells = components.around(floor, number);
            cells.retain(|&cell| cell != component.entry && tiles[cell] != BLANK);
            let turn = cells.iter().position(|&cell| usize::from(tiles[cell]) == cells[0])?;
            let turned = cells.iter().cycle().skip(turn).map(|&cell| tiles[cell]);
            let wrong = turned.zip(&cells).find(|&(tile, &home)| usize::from(tile) != home);
            wrong.map(|(tile, _)| Obstacle::RingOrder(tile))
        }
        Kind::Room => {
            let mut cells = component.cells.clone();
            cells.sort_unstable();
            let first = *cells.iter().find(|&&cell| is_astray(tiles, cell))?;
            let homes = Vec::from_iter(cells.iter().map(|&cell| tiles[cell]));
            let inversions = |(index, home)| homes[..index].iter().filter(|&it| it > home).count();
            let is_odd = homes.iter().enumerate().map(inversions).sum::<usize>() % 2 == 1;
            is_odd.then_some(Obstacle::Parity([first as u16, tiles[first]]))
        }
    })
}

/// For two blanks or more, the class of the tile on each cell; `None` if it can swap with no other.
fn classes(floor: &Floor, components: &Components, tiles: &[u16]) -> Vec<Option<usize>> {
    let blanks = blanks(tiles);
    let mut beyond: Vec<_> = tiles.iter().map(|&tile| usize::from(tile == BLANK)).collect();
    // Cells whose junctions serve the same class share a label.
    let mut labels = Vec::from_iter(0..floor.len());
    let mut join = |a: usize, b: usize| {
        let (old, new) = (labels[a], labels[b]);
        labels.iter_mut().filter(|label| **label == old).for_each(|label| *label = new);
    };
    // The junction that the tile on each cell can use.
    let mut uses: Vec<_> = (0..floor.len()).map(|c| floor.is_junction(c).then_some(c)).collect();
    let mut crossings = Vec::new();
    for component in &components.list {
        let entry = component.entry;
        let behind = component.cells.iter().map(|&cell| beyond[cell]).sum::<usize>();
        beyond[entry] += behind;
        if component.kind == Kind::Bridge {
            let far = component.cells[0];
            crossings.extend([(entry, far, behind), (far, entry, blanks - behind)]);
            continue;
        }
        for &cell in component.cells.iter().chain([&entry]) {
            join(cell, entry);
            uses[cell] = Some(cell);
        }
    }
    for (cell, first, blanks_ahead) in crossings {
        // With every blank on one side, the tile can only leave, and nothing can pass it here.
        if blanks_ahead == blanks && uses[cell] == Some(cell) {
            uses[cell] = None;
        }
        let corridor = floor.corridor(cell, first, |_| true);
        let (length, end) = (corridor.len(), corridor[corridor.len() - 1]);
        // To use the junction, a tile needs a blank for each step there, and one beyond.
        if floor.is_junction(end) && blanks_ahead > length {
            uses[cell] = Some(end);
        }
        // One more blank lets a tile use the junctions at both ends.
        if floor.is_junction(end) && floor.is_junction(cell) && blanks >= length + 2 {
            join(cell, end);
        }
    }
    uses.into_iter().map(|junction| junction.map(|cell| labels[cell])).collect()
}
