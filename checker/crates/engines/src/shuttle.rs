//! The seeded random search: the cheapest way to find most faults.

use kernel::Settings;
use protocol::{Coverage, Engine, Outcome};
use stage::{Kind, Scenario};

use crate::random::Sampler;
use crate::{Subject, pace, shrink};

/// For each unit of effort, shared among the scenarios by weight.
const STEPS: u64 = 375_000;
/// An answer that spins before it sleeps takes many steps for each schedule, and still gets these.
const LEAST_SCHEDULES: u64 = 500;
/// Each round takes every scenario up to this fraction of its budget, so a shallow fault in the
/// last scenario does not wait for the others.
const ROUNDS: [u64; 4] = [128, 16, 2, 1];
/// How far past its steps a scenario may go to get its schedules.
const MOST_OVERRUN: u64 = 12;

struct Search<'a> {
    subject: Subject<'a>,
    sampler: Sampler,
    steps: u64,
    schedules: u64,
}

impl Search<'_> {
    /// Goes on until `share` of the exercise's budget is spent, or no schedule is left.
    fn extend(&mut self, share: impl Fn(u64) -> u64) -> Option<kernel::Ending> {
        let (steps, least_schedules) = (share(STEPS), share(LEAST_SCHEDULES));
        let is_due = |search: &Self| {
            search.steps <= steps
                || (search.schedules < least_schedules && search.steps < steps * MOST_OVERRUN)
        };
        while is_due(self) && !self.sampler.has_run_all() {
            let ending = self.sampler.sample(self.subject, None);
            self.steps += ending.steps;
            self.schedules += 1;
            if ending.violation.is_some() {
                return Some(ending);
            }
        }
        None
    }
}

pub fn search(scenarios: &[Scenario], settings: Settings, effort: u32, seed: u64) -> Outcome {
    // One with no weight is run once, so by the first search alone.
    let is_due = |it: &&Scenario| it.kind != Kind::Stress && (it.weight > 0 || seed == 0);
    let modelled = scenarios.iter().filter(is_due);
    let mut searches: Vec<_> = (modelled.zip(seed << 16..))
        .map(|(scenario, seed)| {
            let subject = Subject { scenario, settings };
            Search { subject, sampler: Sampler::without_repeats(seed), steps: 0, schedules: 0 }
        })
        .collect();
    let weights: u64 =
        searches.iter().map(|search| u64::from(search.subject.scenario.weight)).sum();
    let slowdown = searches.first().map_or(1, |search| pace::slowdown(search.subject));
    let mut round = |fraction: u64, scenarios: usize| {
        searches.iter_mut().take(scenarios).enumerate().find_map(|(index, search)| {
            let weight = u64::from(search.subject.scenario.weight) * u64::from(effort);
            let ending = search.extend(|whole| whole * weight / (weights * fraction * slowdown))?;
            Some((index, search.subject, ending))
        })
    };
    let found = ROUNDS.into_iter().find_map(|fraction| round(fraction, usize::MAX));
    // A simpler scenario may show it too, given a little longer.
    let found = found.map(|found| round(ROUNDS[1] / 2, found.0).unwrap_or(found));
    let coverage = searches.iter().map(|search| {
        Coverage::sampled(&search.subject.scenario.name, Engine::Shuttle, search.schedules)
    });
    Outcome {
        coverage: coverage.collect(),
        failure: found
            .map(|(_, subject, ending)| shrink::explain(Engine::Shuttle, subject, ending)),
        graph: None,
    }
}
