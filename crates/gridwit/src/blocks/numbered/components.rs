//! The biconnected components of a floor, by depth-first search (Hopcroft and Tarjan 1973).

use super::floor::Floor;

/// A largest set of cells that stays connected when any one is taken away.
pub(super) struct Component {
    /// Its cell that is nearest the root.
    pub(super) entry: usize,
    /// Its other cells. Every cell but the root is listed in exactly one component.
    pub(super) cells: Vec<usize>,
    pub(super) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Two cells, with no other way between them.
    Bridge,
    /// A single loop.
    Ring,
    /// More than one loop.
    Room,
}

pub(super) struct Components {
    pub(super) root: usize,
    /// Each comes after all that lie beyond it.
    pub(super) list: Vec<Component>,
    /// The component that lists each cell.
    owners: Vec<Option<usize>>,
}

impl Components {
    pub(super) fn new(floor: &Floor, root: usize) -> Self {
        let mut found = Self { root, list: Vec::new(), owners: vec![None; floor.len()] };
        let mut depths = vec![None; floor.len()];
        depths[root] = Some(0);
        // Each cell on the search's path, its untried neighbours, and the least depth seen from it.
        let mut path = vec![(root, floor.neighbours(root), 0)];
        let mut unlisted = Vec::new();
        loop {
            let depth = path.len();
            let (cell, untried, low) = &mut path[depth - 1];
            match untried.next().map(|next| (next, depths[next])) {
                Some((_, Some(seen))) => *low = seen.min(*low),
                Some((next, None)) => {
                    depths[next] = Some(depth);
                    unlisted.push(next);
                    path.push((next, floor.neighbours(next), depth));
                }
                None => {
                    let (cell, low) = (*cell, *low);
                    path.pop();
                    let Some((parent, _, parent_low)) = path.last_mut() else { return found };
                    *parent_low = low.min(*parent_low);
                    if low + 2 >= depth {
                        let first = unlisted.iter().rposition(|&other| other == cell);
                        found.add(floor, *parent, unlisted.split_off(first.unwrap_or(0)));
                    }
                }
            }
        }
    }

    fn add(&mut self, floor: &Floor, entry: usize, cells: Vec<usize>) {
        let owner = Some(self.list.len());
        for &cell in &cells {
            self.owners[cell] = owner;
        }
        let inside = |&cell: &usize| cell == entry || self.owners[cell] == owner;
        let forks = |&cell: &usize| floor.neighbours(cell).filter(inside).count() > 2;
        let kind = match cells.len() {
            1 => Kind::Bridge,
            _ if cells.iter().any(forks) => Kind::Room,
            _ => Kind::Ring,
        };
        self.list.push(Component { entry, cells, kind });
    }

    /// The number of the component that lists `cell`.
    pub(super) fn owner(&self, cell: usize) -> Option<usize> {
        self.owners[cell]
    }

    /// Whether `cell` is in this component, as its entry or otherwise.
    pub(super) fn has(&self, component: usize, cell: usize) -> bool {
        self.owners[cell] == Some(component) || self.list[component].entry == cell
    }

    /// The cells of a ring in order, with its entry last.
    pub(super) fn around(&self, floor: &Floor, ring: usize) -> Vec<usize> {
        let Component { entry, cells, .. } = &self.list[ring];
        floor.corridor(*entry, cells[0], |cell| self.has(ring, cell))
    }
}
