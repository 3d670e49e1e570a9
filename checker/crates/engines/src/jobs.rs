//! Hands each job to its engine.

use kernel::Settings;
use protocol::{Coverage, Engine, Job, Outcome, Request};
use stage::Scenario;

use crate::{Subject, puzzle, shrink, shuttle, systematic};

/// The whole program for the model.
pub fn serve(scenarios: fn() -> Vec<Scenario>) -> ! {
    host::serve_with(perform, scenarios)
}

fn perform(request: &Request, scenarios: &[Scenario]) -> Outcome {
    let settings = Settings {
        fine_grained: request.fine_grained,
        forbidden: request.forbidden,
        ..Settings::default()
    };
    match request.job {
        Job::Search { engine: Engine::Shuttle, effort, seed } => {
            shuttle::search(scenarios, settings, effort, seed)
        }
        Job::Search { engine: Engine::Loom, effort, .. } => {
            systematic::search(scenarios, settings, effort)
        }
        Job::Search { engine: Engine::Stress, .. } => {
            unreachable!("this program has no real threads")
        }
        Job::Replay(ref schedule) => {
            let scenario = scenarios.iter().find(|scenario| scenario.name == schedule.scenario);
            let subject = scenario.map(|scenario| Subject {
                scenario,
                settings: Settings { echo: true, ..settings },
            });
            let failure = subject.and_then(|subject| {
                shrink::record(request.job.engine(), subject, schedule.clone())
            });
            let coverage = scenario.map(|scenario| Coverage {
                scenario: scenario.name.to_string(),
                engine: request.job.engine(),
                schedules: 1,
                exhaustive: false,
            });
            Outcome { coverage: Vec::from_iter(coverage), failure, graph: None }
        }
        Job::FindPuzzle { ref scenario } => {
            let graph = Some(puzzle::find(scenarios, settings, scenario.as_deref()));
            Outcome { graph, ..Outcome::default() }
        }
        Job::Explore(ref rules) => {
            let graph = Some(puzzle::explore(scenarios, settings, rules.clone()));
            Outcome { graph, ..Outcome::default() }
        }
    }
}
