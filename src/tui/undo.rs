//! Undo and redo.

use std::collections::VecDeque;

const MOST_STEPS: usize = 500;

/// The states that a value has passed through.
pub struct Undo<T> {
    states: VecDeque<T>,
    /// The place of the present in `states`.
    at: usize,
}

impl<T: Clone + PartialEq> Undo<T> {
    pub fn new(first: T) -> Self {
        Undo {
            states: VecDeque::from([first]),
            at: 0,
        }
    }

    /// Makes `value` a step of its own, if it differs from the last.
    pub fn record(&mut self, value: &T) {
        if self.states[self.at] != *value {
            self.states.truncate(self.at + 1);
            if self.states.len() == MOST_STEPS {
                self.states.pop_front();
            }
            self.at = self.states.len();
            self.states.push_back(value.clone());
        }
    }

    /// Takes `value` one step back; false if there is none.
    pub fn undo(&mut self, value: &mut T) -> bool {
        self.record(value);
        self.at > 0 && self.go(self.at - 1, value)
    }

    /// Takes back an undo; false if there was none.
    pub fn redo(&mut self, value: &mut T) -> bool {
        self.record(value);
        self.go(self.at + 1, value)
    }

    fn go(&mut self, to: usize, value: &mut T) -> bool {
        let state = self.states.get(to);
        state
            .inspect(|&state| (self.at, *value) = (to, state.clone()))
            .is_some()
    }
}
