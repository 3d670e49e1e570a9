//! Real threads, and sizes that are beyond the model.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};
use std::{mem, thread};

use stage::{Actor, Item, Scenario, actor, breach, symptom};

use super::super::{Caller, Op, PUT, Subject, TAKE, Wait};
use super::Suite;

/// Above the round numbers that a fixed array might have, and no power of two.
const LARGE: usize = 1_100;
/// Above the round numbers that pass for "large enough".
const FLOOD: usize = (1 << 17) + 1;
/// A design whose `put` slows down as the buffer grows is still right, and gets a smaller flood.
const FLOOD_TIME: Duration = Duration::from_secs(1);
/// Naps of a millisecond. Counting them is safe on a machine that stalls, where a clock is not.
const STALLED_NAPS: usize = 3_000;

pub fn add(suite: &mut Suite) {
    let (subject, title) = (suite.subject, suite.title("a thousand items at a time"));
    let deep = Scenario::stress(title, move |scale| deep(subject, scale));
    suite.scenarios.push(deep.hang_means("hidden-capacity"));
    suite.stress("a crowd of real threads", crowd);
    if !suite.subject.kind.has_capacity() {
        suite.stress("a flood of items, and no consumer", flood);
    }
}

/// Rises to the brim two steps forward and one back, goes over it, and comes down again.
fn deep(subject: Subject, scale: usize) {
    let capacity = LARGE * scale;
    let caller = Caller::new(subject, capacity, None);
    let make = |ops: &[Op], times| {
        for &op in ops.iter().cycle().take(ops.len() * times) {
            caller.call(op);
        }
    };
    make(&[PUT, PUT, TAKE], capacity - 1);
    make(&[PUT], 1);
    let extra = caller.clone();
    let extra = actor("producer", move || extra.call(PUT));
    // If it is going to get in too soon, this gives it the chance.
    thread::sleep(Duration::from_millis(2));
    make(&[TAKE], 1);
    // An item left behind might be dropped by a helper thread after this scenario is over.
    make(&[TAKE], capacity - 1 + usize::from(extra.join()));
    caller.judge();
}

fn crowd(subject: Subject, scale: usize) {
    for capacity in [1, 3, 64] {
        let caller = Caller::new(subject, capacity, None);
        let rounds = 60 * scale;
        let threads: Vec<Actor> = (0..6)
            .map(|index| {
                let caller = caller.clone();
                actor("caller", move || match index {
                    _ if subject.kind.is_lossy() => put_and_take_back(&caller, rounds),
                    0..3 => persist(&caller, subject, PUT, rounds),
                    _ => persist(&caller, subject, TAKE, rounds),
                })
            })
            .collect();
        threads.into_iter().for_each(Actor::join);
        caller.judge();
    }
}

/// Gets `plain` done `times` times, trying the exercise's other calls along the way.
fn persist(caller: &Caller, subject: Subject, plain: Op, times: usize) {
    let suits = |op: &&Op| match op {
        Op::Len | Op::Cancel(_) => true,
        _ => op.wait().is_some() && op.is_put() == plain.is_put(),
    };
    let mut attempts = subject.extras.iter().filter(suits).cycle();
    for _ in 0..times {
        if !attempts.next().is_some_and(|&op| caller.call(op)) {
            caller.call(plain);
        }
    }
}

/// Takes as many items as it has added, so that it never waits for one that was dropped.
fn put_and_take_back(caller: &Caller, rounds: usize) {
    for _ in 0..rounds / 3 {
        for _ in 0..(0..3).filter(|_| caller.call(PUT)).count() {
            caller.call(TAKE);
        }
    }
}

fn flood(subject: Subject, scale: usize) {
    let (buffer, stored) = ((subject.make)(0), Arc::new(AtomicUsize::new(0)));
    let progress = Arc::clone(&stored);
    let producer = actor("producer", move || {
        let start = Instant::now();
        for count in 1..=FLOOD * scale {
            if buffer.put(Item::make(), Wait::Forever).is_some() {
                at_limit(symptom::NEEDLESS_REFUSAL, "failed", count - 1);
            }
            progress.store(count, Relaxed);
            if count.is_multiple_of(1024) && start.elapsed() > FLOOD_TIME * scale as u32 {
                break;
            }
        }
        let first = buffer.take(Wait::Forever).map(Item::receive);
        if first != Some(1) {
            let message = "after many puts, the first item was no longer at the front";
            breach("lost-item", message).fail();
        }
        // Dropping a long linked list can overflow the stack, which is not what this is about.
        mem::forget(buffer);
    });
    let (mut seen, mut naps) = (0, 0);
    while !producer.is_done() {
        thread::sleep(Duration::from_millis(1));
        let before = mem::replace(&mut seen, stored.load(Relaxed));
        naps = if before == seen { naps + 1 } else { 0 };
        if naps > STALLED_NAPS {
            at_limit(symptom::STUCK, "waited", seen);
        }
        stage::tick();
    }
}

fn at_limit(symptom: &str, deed: &str, stored: usize) -> ! {
    let message = format!("with no consumer, `put` {deed} once the buffer held {stored} items");
    breach(symptom, message).suspect("hidden-capacity").fail()
}
