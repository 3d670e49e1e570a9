//! The answer as it will really run: `std`'s own types, real threads, large inputs.

use kernel::panics;
use protocol::{Coverage, Engine, Job, Outcome, Request};
use stage::{Kind, Scenario};

/// A failure does not come back here: real threads cannot be stopped, so it ends the process.
pub fn perform(request: &Request, scenarios: &[Scenario]) -> Outcome {
    let Job::Search { effort, .. } = request.job else { unreachable!("this program has no model") };
    let coverage =
        scenarios.iter().filter(|scenario| scenario.kind == Kind::Stress).map(|scenario| {
            crate::announce(scenario);
            panics::expect_none(|| scenario.play(effort as usize));
            Coverage::sampled(&scenario.name, Engine::Stress, 1)
        });
    Outcome { coverage: coverage.collect(), ..Outcome::default() }
}
