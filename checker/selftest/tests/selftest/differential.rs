//! On random programs, loom over the facade reaches just the outcomes that a brute-force
//! interpreter does. The two share the programs' syntax and nothing else.

mod interpreter;
mod modelled;

use proptest::collection::vec;
use proptest::prelude::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Op {
    Lock(usize),
    /// Unlocks at once, if it succeeds.
    TryLock(usize),
    Unlock(usize),
    /// With mutex 0 held.
    Wait,
    NotifyOne,
    NotifyAll,
    Load,
    Store(u8),
    Add,
    Acquire,
    TryAcquire,
    Release,
    Send(u8),
    TrySend(u8),
    /// Only thread 0 receives.
    Receive,
    TryReceive,
    Meet,
}

#[derive(Debug, Clone)]
struct Program {
    threads: Vec<Vec<Op>>,
    permits: usize,
    capacity: usize,
}

/// For each thread, a number for each operation that it got through: its result, or 0.
type Outcome = Vec<Vec<u8>>;

fn operation() -> impl Strategy<Value = Op> {
    use Op::*;
    proptest::sample::select(vec![
        NotifyOne,
        NotifyAll,
        Load,
        Store(5),
        Add,
        Acquire,
        TryAcquire,
        Release,
        Send(1),
        Send(2),
        TrySend(3),
        Receive,
        TryReceive,
        Meet,
        TryLock(0),
    ])
}

fn block() -> impl Strategy<Value = Vec<Op>> {
    use Op::*;
    prop_oneof![
        6 => operation().prop_map(|op| vec![op]),
        2 => (0..2_usize, operation()).prop_map(|(m, op)| vec![Lock(m), op, Unlock(m)]),
        1 => (0..2_usize).prop_map(|m| vec![Lock(m), Lock(1 - m), Unlock(1 - m), Unlock(m)]),
        2 => Just(vec![Lock(0), Wait, Unlock(0)]),
    ]
}

fn program() -> impl Strategy<Value = Program> {
    let thread = |blocks| vec(block(), 1..=blocks).prop_map(|blocks| blocks.concat());
    let threads = prop_oneof![vec(thread(3_usize), 2), vec(thread(2), 3)];
    (threads, 0..2_usize, 1..3_usize).prop_map(|(mut threads, permits, capacity)| {
        for thread in &mut threads[1..] {
            thread.retain(|op| !matches!(op, Op::Receive | Op::TryReceive));
        }
        Program { threads, permits, capacity }
    })
}

proptest! {
    #![proptest_config(crate::support::seeded())]

    #[test]
    fn the_same_outcomes(program in program()) {
        let expected = interpreter::outcomes(&program);
        let (found, exhaustive) = modelled::outcomes(&program);
        prop_assert!(found.is_subset(&expected), "impossible: {:?}", found.difference(&expected));
        prop_assume!(exhaustive);
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn sampling_stops_only_when_it_has_met_every_outcome(program in program()) {
        let (found, ran_all) = modelled::sampled_outcomes(&program);
        prop_assume!(ran_all);
        // It allows more spurious wake-ups than the interpreter does.
        prop_assert!(found.is_superset(&interpreter::outcomes(&program)));
    }
}
