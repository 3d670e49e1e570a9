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
            let named = scenarios.iter().find(|scenario| scenario.name == schedule.scenario);
            let Some(scenario) = named else { return Outcome::default() };
            let engine = request.job.engine();
            let subject = Subject { scenario, settings: Settings { echo: true, ..settings } };
            Outcome {
                coverage: vec![Coverage::sampled(&scenario.name, engine, 1)],
                failure: shrink::record(engine, subject, schedule.clone()),
                graph: None,
            }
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
