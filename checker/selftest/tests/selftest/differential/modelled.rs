//! A program on the facade, searched by loom or sampled by shuttle.

use std::collections::BTreeSet;
use std::sync::Arc;

use engines::random::Sampler;
use engines::{Subject, systematic};
use facade::sync::atomic::AtomicU8;
use facade::sync::atomic::Ordering::SeqCst;
use facade::sync::mpsc::{Receiver, SyncSender, sync_channel};
use facade::sync::{Barrier, Condvar, Mutex};
use facade_toolkit::Semaphore;
use kernel::Settings;
use stage::{Scenario, Shared};

use super::{Op, Outcome, Program};

const SCHEDULES: u64 = 3_000;

struct Objects {
    mutexes: [Mutex<()>; 2],
    condvar: Condvar,
    atomic: AtomicU8,
    semaphore: Semaphore,
    barrier: Barrier,
    sender: SyncSender<u8>,
}

/// Also gives whether the search claims to be exhaustive.
pub fn outcomes(program: &Program) -> (BTreeSet<Outcome>, bool) {
    outcomes_under(program, |subject| {
        let explored = systematic::explore(subject, SCHEDULES);
        assert!(explored.failing.is_none());
        explored.exhaustive
    })
}

/// Also gives whether the sampling stopped for want of a new schedule.
pub fn sampled_outcomes(program: &Program) -> (BTreeSet<Outcome>, bool) {
    outcomes_under(program, |subject| {
        let mut sampler = Sampler::without_repeats(0);
        let mut seen = BTreeSet::new();
        (0..SCHEDULES).any(|run| {
            let schedule = sampler.sample(subject, None).schedule;
            seen.insert((schedule.turns, schedule.choices, schedule.patient));
            assert!(!sampler.has_run_all() || seen.len() as u64 == run + 1, "one was repeated");
            sampler.has_run_all()
        })
    })
}

fn outcomes_under(program: &Program, search: fn(Subject<'_>) -> bool) -> (BTreeSet<Outcome>, bool) {
    let fine_grained = program.threads.iter().flatten().any(|op| matches!(op, Op::TryLock(_)));
    let outcomes = Shared::new(BTreeSet::new());
    let (program, found) = (program.clone(), outcomes.clone());
    let scenario = Scenario::small("a program", move || {
        let outcome = run(&program);
        found.with(|found| found.insert(outcome));
    });
    let settings = Settings { fine_grained, ..Settings::default() };
    let is_complete = search(Subject { scenario: &scenario, settings });
    (outcomes.with(std::mem::take), is_complete)
}

fn run(program: &Program) -> Outcome {
    let (sender, receiver) = sync_channel(program.capacity);
    let objects = Arc::new(Objects {
        mutexes: Default::default(),
        condvar: Condvar::new(),
        atomic: AtomicU8::new(0),
        semaphore: Semaphore::new(program.permits),
        barrier: Barrier::new(2),
        sender,
    });
    let results = Shared::new(vec![Vec::new(); program.threads.len()]);
    let mut receiver = Some(receiver);
    for (thread, ops) in program.threads.iter().cloned().enumerate() {
        let (objects, results, receiver) = (Arc::clone(&objects), results.clone(), receiver.take());
        stage::actor("a thread", move || {
            perform(&ops, &objects, receiver.as_ref(), |result| {
                results.with(|all| all[thread].push(result))
            });
            // The programs have no disconnection.
            std::mem::forget(receiver);
        });
    }
    stage::rest();
    results.with(std::mem::take)
}

fn perform(ops: &[Op], objects: &Objects, receiver: Option<&Receiver<u8>>, report: impl Fn(u8)) {
    let Objects { mutexes, condvar, atomic, semaphore, barrier, sender } = objects;
    let mut guards = [None, None];
    for &op in ops {
        let mut result = 0;
        match op {
            Op::Lock(m) => guards[m] = mutexes[m].lock().ok(),
            Op::TryLock(m) => result = mutexes[m].try_lock().is_ok().into(),
            Op::Unlock(m) => guards[m] = None,
            Op::Wait => guards[0] = condvar.wait(guards[0].take().unwrap()).ok(),
            Op::NotifyOne => condvar.notify_one(),
            Op::NotifyAll => condvar.notify_all(),
            Op::Load => result = atomic.load(SeqCst),
            Op::Store(value) => atomic.store(value, SeqCst),
            Op::Add => result = atomic.fetch_add(1, SeqCst),
            Op::Acquire => {
                semaphore.acquire();
                result = 1;
            }
            Op::TryAcquire => result = semaphore.try_acquire().into(),
            Op::Release => semaphore.release(),
            Op::Send(value) => result = sender.send(value).is_ok().into(),
            Op::TrySend(value) => result = sender.try_send(value).is_ok().into(),
            Op::Receive => result = receiver.unwrap().recv().unwrap(),
            Op::TryReceive => result = receiver.unwrap().try_recv().unwrap_or(0),
            Op::Meet => _ = barrier.wait(),
        }
        report(result);
    }
}
