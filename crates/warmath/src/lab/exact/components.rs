//! Splits a chain into its loops, by Tarjan's algorithm without recursion.

use super::chain::Chain;

const UNSEEN: u32 = u32::MAX;
const PLACED: u32 = u32::MAX - 1;

/// Sets of states that can all reach each other.
pub(super) struct Components {
    members: Vec<u32>,
    bounds: Vec<usize>,
}

impl Components {
    /// Each before all that it leads to, with its members sorted.
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        self.bounds.windows(2).rev().map(|bounds| &self.members[bounds[0]..bounds[1]])
    }
}

pub(super) fn components(chain: &Chain) -> Components {
    let mut found = Components { members: Vec::new(), bounds: vec![0] };
    // By state: the lowest position on `open` that it is known to reach.
    let mut lowest = vec![UNSEEN; chain.states.len()];
    let mut open = vec![0];
    // The state, its position on `open`, and how many of its moves have been followed.
    let mut path = vec![(0u32, 0u32, 0usize)];
    lowest[0] = 0;
    while let Some((state, position, followed)) = path.last_mut() {
        let (state, position) = (*state as usize, *position);
        match chain.moves(state as u32).get(*followed) {
            Some(&(next, _)) if lowest[next as usize] == UNSEEN => {
                lowest[next as usize] = open.len() as u32;
                path.push((next, open.len() as u32, 0));
                open.push(next);
            }
            Some(&(next, _)) => {
                *followed += 1;
                lowest[state] = lowest[state].min(lowest[next as usize]);
            }
            None => {
                path.pop();
                if lowest[state] == position {
                    open[position as usize..].sort_unstable();
                    found.members.extend(
                        open.drain(position as usize..).inspect(|&member| lowest[member as usize] = PLACED),
                    );
                    found.bounds.push(found.members.len());
                }
            }
        }
    }
    found
}
