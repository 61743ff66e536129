//! Disjoint sets, for hordes and for battles.

/// Each entry points at a lower member of its set, and the lowest at itself.
pub(super) struct Links<'a>(&'a mut [u32]);

impl<'a> Links<'a> {
    pub fn new(memory: &'a mut Vec<u32>, members: usize) -> Self {
        memory.clear();
        memory.extend(0..members as u32);
        Self(memory)
    }

    #[inline(always)]
    pub fn root(&mut self, mut member: u32) -> u32 {
        // Most paths are this short, and a step that is not needed costs less than a wrong guess.
        member = self.0[self.0[member as usize] as usize];
        while self.0[member as usize] != member {
            std::hint::cold_path();
            let next = self.0[self.0[member as usize] as usize];
            self.0[member as usize] = next;
            member = next;
        }
        member
    }

    #[inline(always)]
    pub fn join(&mut self, first: u32, second: u32) {
        let roots = [self.root(first), self.root(second)];
        let lowest = roots[0].min(roots[1]);
        [first, second, roots[0], roots[1]].into_iter().for_each(|member| self.0[member as usize] = lowest);
    }
}
