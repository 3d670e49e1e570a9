//! From a failing schedule to the simplest one nearby: fewest threads and operations first, then
//! fewest steps and forced switches.

use std::mem;

use kernel::{Ending, Settings};
use protocol::{Engine, Failure, Schedule, symptom};

use crate::Subject;
use crate::random::Sampler;

const STEPS_ON_DRAWS: u64 = 150_000;
const STEPS_ON_TURNS: u64 = 60_000;
/// Random schedules tried on each smaller set of draws, and on the smallest.
const TRIES_PER_DRAWS: usize = 24;
const FRESH_STARTS: usize = 120;
/// Stands in for the real limit while a spin is being shrunk.
const SHORT_SPIN: u64 = 600;

/// Shrinks the failure, and runs it once more to record it.
pub fn explain(engine: Engine, subject: Subject<'_>, found: Ending) -> Failure {
    let shrunk = shrink(subject, &found);
    let confirmed =
        [shrunk, found.schedule].into_iter().find_map(|schedule| record(engine, subject, schedule));
    // An answer that keeps state where the kernel cannot reset it may not fail the same way twice.
    confirmed.unwrap_or_else(|| Failure {
        engine,
        violation: protocol::Violation {
            threads: Vec::new(),
            ..found.violation.unwrap_or_default()
        },
        schedule: None,
        trace: Default::default(),
    })
}

/// `None` if the schedule breaks nothing.
pub fn record(engine: Engine, mut subject: Subject<'_>, mut schedule: Schedule) -> Option<Failure> {
    subject.settings.record = true;
    let Ending { violation, trace, .. } = subject.replay(&schedule);
    schedule.scenario = subject.scenario.name.to_string();
    Some(Failure { engine, violation: violation?, schedule: Some(schedule), trace })
}

fn shrink(mut subject: Subject<'_>, found: &Ending) -> Schedule {
    match symptom_of(found) {
        Some(symptom::SPINNING) => {
            subject.settings = Settings { quiet_steps: SHORT_SPIN, ..subject.settings };
        }
        // Each try would print up to the limit again, which no count of steps pays for.
        Some(symptom::ENDLESS_OUTPUT) => return found.schedule.clone(),
        _ => {}
    }
    let best = subject.replay(&found.schedule);
    if symptom_of(&best) != symptom_of(found) {
        return found.schedule.clone();
    }
    let mut shrinker =
        Shrinker { subject, sampler: Sampler::new(0), best, steps_left: STEPS_ON_DRAWS };
    shrinker.shrink_draws();
    shrinker.steps_left = STEPS_ON_TURNS;
    shrinker.shrink_turns();
    shrinker.best.schedule
}

fn symptom_of(ending: &Ending) -> Option<&str> {
    ending.violation.as_ref().map(|violation| violation.symptom.as_str())
}

/// Lower is simpler.
fn cost(ending: &Ending) -> impl Ord + use<> {
    let Schedule { draws, turns, choices, .. } = &ending.schedule;
    let surprises = 4 * u64::from(ending.forced_switches) + 8 * choices.len() as u64;
    (draws.len(), draws.iter().sum::<u32>(), ending.steps + surprises, turns.len())
}

struct Shrinker<'a> {
    subject: Subject<'a>,
    sampler: Sampler,
    best: Ending,
    steps_left: u64,
}

impl Shrinker<'_> {
    /// The run, if it fails. The symptom may change, since any failure will do, but a spin is
    /// judged by a stand-in limit and so has to stay one.
    fn failure(&mut self, run: impl FnOnce(&mut Self) -> Ending) -> Option<Ending> {
        let ending = (self.steps_left > 0).then(|| run(self))?;
        self.steps_left = self.steps_left.saturating_sub(ending.steps);
        let spins = |ending| symptom_of(ending) == Some(symptom::SPINNING);
        (ending.violation.is_some() && spins(&ending) == spins(&self.best)).then_some(ending)
    }

    /// Keeps the run if it is a simpler failure.
    fn consider(&mut self, run: impl FnOnce(&mut Self) -> Ending) -> bool {
        let better = self.failure(run).filter(|ending| cost(ending) < cost(&self.best));
        better.map(|ending| self.best = ending).is_some()
    }

    fn try_schedule(&mut self, schedule: &Schedule) -> bool {
        self.consider(|this| this.subject.replay(schedule))
    }

    fn try_random(&mut self, draws: &[u32]) -> bool {
        self.consider(|this| this.sampler.sample(this.subject, Some(draws)))
    }

    /// Goes round the edits of the best schedule until a whole round brings nothing.
    fn descend<T>(
        &mut self,
        edits: fn(&Schedule) -> Vec<T>,
        attempt: impl Fn(&mut Self, &T) -> bool,
    ) {
        let mut candidates = edits(&self.best.schedule);
        let (mut next, mut failures) = (0, 0);
        while failures < candidates.len() && self.steps_left > 0 {
            next %= candidates.len();
            if attempt(self, &candidates[next]) {
                (candidates, failures) = (edits(&self.best.schedule), 0);
            } else {
                (next, failures) = (next + 1, failures + 1);
            }
        }
    }

    fn shrink_draws(&mut self) {
        self.descend(smaller_draws, |this, draws| {
            this.try_schedule(&Schedule { draws: draws.clone(), ..this.best.schedule.clone() })
                || (0..TRIES_PER_DRAWS).any(|_| this.try_random(draws))
        });
    }

    fn shrink_turns(&mut self) {
        self.descend(simpler_schedules, Self::try_schedule);
        let draws = self.best.schedule.draws.clone();
        // Editing turns finds a local minimum, which another route to the failure may beat.
        for _ in 0..FRESH_STARTS {
            let fresh = self.failure(|this| this.sampler.sample(this.subject, Some(&draws)));
            let Some(fresh) = fresh else { continue };
            let champion = mem::replace(&mut self.best, fresh);
            self.descend(simpler_schedules, Self::try_schedule);
            if cost(&champion) <= cost(&self.best) {
                self.best = champion;
            }
        }
    }
}

fn smaller_draws(Schedule { draws, .. }: &Schedule) -> Vec<Vec<u32>> {
    let mut smaller = Vec::new();
    for (index, &value) in draws.iter().enumerate().filter(|(_, value)| **value > 0) {
        let with = |value, rest: usize| {
            [&draws[..index], &[value], &draws[rest.min(draws.len())..]].concat()
        };
        smaller.push(with(0, index + 1));
        if value > 1 {
            smaller.push(with(value - 1, index + 1));
        }
        // A count that goes down by one loses the draws of its first member, rather than its last.
        smaller.extend((2..=3).map(|skipped| with(value - 1, index + skipped)));
    }
    smaller.dedup();
    smaller
}

/// Later turns than these are left alone: a schedule so long is a thread going round a loop.
const EDITED_TURNS: usize = 48;

fn simpler_schedules(schedule: &Schedule) -> Vec<Schedule> {
    let mut simpler = Vec::new();
    let mut edit = |change: &dyn Fn(&mut Schedule)| {
        let mut edited = Schedule {
            turns: schedule.turns.iter().copied().take(4 * EDITED_TURNS).collect(),
            ..schedule.clone()
        };
        change(&mut edited);
        simpler.push(edited);
    };
    let turns = &schedule.turns[..schedule.turns.len().min(EDITED_TURNS)];
    edit(&|edited| edited.turns.clear());
    for index in 0..schedule.choices.len().min(EDITED_TURNS) {
        edit(&|edited| _ = edited.choices.remove(index));
    }
    for (index, &(thread, length)) in turns.iter().enumerate() {
        let is_its = |turn: &(u32, u32)| turn.0 == thread;
        edit(&|edited| edited.turns[index].1 = u32::MAX);
        edit(&|edited| {
            edited.turns[index..].iter_mut().filter(|turn| is_its(turn)).for_each(|turn| turn.1 = 0)
        });
        let earlier = turns[..index].iter().rposition(is_its);
        let later = turns[index + 1..].iter().position(is_its).map(|offset| index + 1 + offset);
        for neighbour in earlier.into_iter().chain(later) {
            edit(&|edited| {
                edited.turns[neighbour].1 += length;
                edited.turns.remove(index);
            });
        }
    }
    simpler
}
