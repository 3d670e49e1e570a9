//! The schedules of a scenario that have been run, as a tree of their decisions.
//!
//! Some scenarios have only a few dozen schedules. Sampling would run each of them a hundred times
//! and could still miss one. With the tree, each is run once.

/// A scenario that outgrows this has too many schedules for repeats to matter.
const MOST_BRANCHES: usize = 4_096;

#[derive(Clone, Default)]
struct Branch {
    /// The options of the next decision, once a run has come to it.
    next: std::ops::Range<usize>,
    /// Every schedule that goes this way has been run.
    is_spent: bool,
}

/// The default one keeps no record, and changes no decision.
#[derive(Default)]
pub struct Tried {
    branches: Vec<Branch>,
    /// The branches that the run in progress has taken, from the root.
    path: Vec<usize>,
}

impl Tried {
    pub fn recording() -> Self {
        Self { branches: vec![Branch::default()], path: vec![0] }
    }

    /// `wish`, unless all that follows from it has been run: then the next option that is left.
    #[inline]
    pub fn decide(&mut self, wish: usize, options: usize) -> usize {
        self.path.last().copied().map_or(wish, |here| self.branch_off(here, wish, options))
    }

    fn branch_off(&mut self, here: usize, wish: usize, options: usize) -> usize {
        let known = self.branches.len();
        if self.branches[here].next.is_empty() && known + options <= MOST_BRANCHES {
            self.branches[here].next = known..known + options;
            self.branches.resize(known + options, Branch::default());
        }
        let next = self.branches[here].next.clone();
        // Either the tree is full, or the answer did something new after the same decisions.
        if next.len() != options {
            *self = Self::default();
            return wish;
        }
        let is_left = |option: &usize| !self.branches[next.start + option].is_spent;
        let option = (wish..options).chain(0..wish).find(is_left).unwrap_or(wish);
        self.path.push(next.start + option);
        option
    }

    pub fn end_run(&mut self) {
        for &here in self.path.iter().rev() {
            let next = self.branches[here].next.clone();
            self.branches[here].is_spent = self.branches[next].iter().all(|it| it.is_spent);
        }
        self.path.truncate(1);
    }

    pub fn is_all(&self) -> bool {
        self.branches.first().is_some_and(|root| root.is_spent)
    }
}
